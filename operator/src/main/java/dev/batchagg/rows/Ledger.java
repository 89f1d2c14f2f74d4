package dev.batchagg.rows;

import dev.batchagg.io.input.DirtyRows;
import dev.batchagg.io.input.Removal;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Counts what becomes of one task's rows, and keeps the first removed ones as examples. */
final class Ledger {
    /** As much of a cell as a message can show. */
    private static final int EXAMPLE_CHARACTERS = 100;

    private final RowRules rules;
    private final List<RowCounts.Example> examples = new ArrayList<>();
    private final Map<Removal, Tally> tallies = new EnumMap<>(Removal.class);
    private long used;
    private long filtered;

    /** The rows removed for one reason: first those with no column to blame, then each column's. */
    private static final class Tally {
        final long[] byColumn;
        long rows;

        Tally(int columns) {
            byColumn = new long[columns + 1];
        }
    }

    Ledger(RowRules rules) {
        this.rules = rules;
    }

    void used(int rows) {
        used += rows;
    }

    void filtered(long rows) {
        filtered += rows;
    }

    /** Counts a removed row against a column of the input, or against {@link DirtyRows#NO_COLUMN}. */
    void removed(RowSource source, int row, Removal reason, int column) {
        Tally tally = tallies.get(reason);
        if (tally == null) {
            tally = new Tally(rules.names().size());
            tallies.put(reason, tally);
        }
        tally.byColumn[column + 1]++;
        if (tally.rows++ < RowCounts.EXAMPLES_PER_REASON) {
            String text = column == DirtyRows.NO_COLUMN ? source.raw(row) : source.cell(row, column);
            int read = reason == Removal.WRONG_TYPE ? source.dirty().column(row) : DirtyRows.NO_COLUMN;
            String type = read >= 0 && read < rules.columns().size()
                    ? rules.type(read).scalar().toString()
                    : null;
            examples.add(new RowCounts.Example(
                    reason, name(column), source.fileName(), source.position(row), shortened(text), type));
        }
    }

    private @Nullable String name(int column) {
        return column == DirtyRows.NO_COLUMN ? null : rules.names().get(column);
    }

    private static @Nullable String shortened(@Nullable String text) {
        return text == null || text.codePointCount(0, text.length()) <= EXAMPLE_CHARACTERS
                ? text
                : text.substring(0, text.offsetByCodePoints(0, EXAMPLE_CHARACTERS)) + "...";
    }

    RowCounts counts() {
        List<RowCounts.Cause> causes = new ArrayList<>();
        tallies.forEach((reason, tally) -> {
            for (int slot = 0; slot < tally.byColumn.length; slot++) {
                if (tally.byColumn[slot] > 0) {
                    causes.add(new RowCounts.Cause(name(slot - 1), reason, tally.byColumn[slot]));
                }
            }
        });
        long removed = tallies.values().stream().mapToLong(tally -> tally.rows).sum();
        Tally withNull = tallies.get(Removal.NULL);
        long nulls = withNull == null ? 0 : withNull.rows;
        return new RowCounts(used, removed - nulls, nulls, filtered, causes, examples);
    }
}
