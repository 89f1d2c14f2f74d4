package dev.batchagg.rows;

import static java.util.Objects.requireNonNull;

import dev.batchagg.column.Batch;
import dev.batchagg.column.NumberVector;
import dev.batchagg.column.Vector;
import dev.batchagg.condition.Condition;
import dev.batchagg.condition.Evaluator;
import dev.batchagg.condition.Truth;
import dev.batchagg.time.Instants;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Takes one task's batches from the reader to the kernel: removes and counts rows, buckets time, takes lists apart and
 * masks the inputs of filtered aggregations. A batch that needs none of this is passed on uncopied. For one thread.
 */
public final class RowPipeline {
    private final RowRules rules;
    private final Ledger ledger;
    private final @Nullable RemovedRows removed;
    private final Judge judge;
    private final List<ListKey> listKeys = new ArrayList<>();
    private final @Nullable Unnester unnester;
    private final List<Mask> masks = new ArrayList<>();
    private final List<Outlet> outlets = new ArrayList<>();
    private final List<Vector> copies = new ArrayList<>();

    /** Makes one column for the kernel from rows of a batch, or from all of them if the rows are null. */
    private interface Outlet {
        Vector column(Batch batch, int @Nullable [] rows, int count);
    }

    /** The filter of some aggregations, and its truths for the current batch. */
    private static final class Mask {
        final Evaluator evaluator;
        byte[] truths = new byte[0];

        Mask(Condition filter) {
            evaluator = filter.evaluator();
        }
    }

    /**
     * A pipeline with no rows counted yet.
     *
     * @param removedRows is given the dirty and null rows as text, or null if they are only counted
     */
    public RowPipeline(RowRules rules, @Nullable Consumer<Batch> removedRows) {
        this.rules = rules;
        ledger = new Ledger(rules);
        removed = removedRows == null ? null : new RemovedRows(rules, removedRows);
        judge = new Judge(rules, ledger, removed);
        rules.keys().forEach(key -> outlets.add(key(key)));
        Map<Condition, Mask> byFilter = new HashMap<>();
        for (RowRules.Feed input : rules.inputs()) {
            Condition filter = input.filter();
            Outlet cells = cells(input.column());
            outlets.add(
                    filter == null
                            ? cells
                            : masked(cells, input.column(), byFilter.computeIfAbsent(filter, Mask::new)));
        }
        masks.addAll(byFilter.values());
        unnester = listKeys.isEmpty() ? null : new Unnester(listKeys, rules.lists());
    }

    /** Gives the kernel the rows that are used, as batches of keys and then inputs, which hold only during its call. */
    public void process(RowSource source, Batch batch, Consumer<Batch> kernel) {
        int count = judge.judge(source, batch);
        if (count == 0) {
            return;
        }
        for (Mask mask : masks) {
            mask.truths = mask.evaluator.evaluate(batch);
        }
        int[] used = count == batch.rows() ? null : judge.used();
        if (unnester == null) {
            kernel.accept(select(batch, used, count));
        } else {
            int[] repeated = unnester.rows();
            unnester.unnest(source, batch, used, count, rows -> kernel.accept(select(batch, repeated, rows)));
        }
    }

    /** Counts rows that the filter ruled out before they were read. */
    public void skipped(long rows) {
        ledger.filtered(rows);
    }

    public RowCounts counts() {
        return ledger.counts();
    }

    /** The heap that the pipeline holds. */
    public long bytes() {
        long bytes = new Batch(copies, 0).bytes() + (removed == null ? 0 : removed.bytes());
        for (ListKey key : listKeys) {
            bytes += key.bytes();
        }
        return bytes;
    }

    private Batch select(Batch batch, int @Nullable [] rows, int count) {
        List<Vector> columns = new ArrayList<>(outlets.size());
        for (Outlet outlet : outlets) {
            columns.add(outlet.column(batch, rows, count));
        }
        return new Batch(columns, count);
    }

    private Outlet key(RowRules.Key key) {
        if (key.column() == RowRules.TIME) {
            return then(
                    cells(RowRules.TIME),
                    requireNonNull(rules.time()).granularity().bucketer());
        }
        if (!rules.type(key.column()).isList()) {
            return cells(key.column());
        }
        ListKey list = new ListKey(rules, key);
        listKeys.add(list);
        return (batch, rows, count) -> list.piece();
    }

    private Outlet cells(int column) {
        if (column == RowRules.TIME) {
            RowRules.Time time = requireNonNull(rules.time());
            return then(
                    cells(time.column()),
                    Instants.from(rules.type(time.column()), time.granularity().zone()));
        }
        Vector copy = newCopy(column);
        if (column == RowRules.EVERY_ROW) {
            return (batch, rows, count) -> allTrue((NumberVector) copy, count);
        }
        return (batch, rows, count) -> {
            if (rows == null) {
                return batch.column(column);
            }
            copy.clear();
            copy.appendRows(batch.column(column), rows, 0, count);
            return copy;
        };
    }

    private static Outlet then(Outlet cells, UnaryOperator<Vector> change) {
        return (batch, rows, count) -> change.apply(cells.column(batch, rows, count));
    }

    private static Vector allTrue(NumberVector cells, int count) {
        cells.clear();
        cells.extend(count, 0);
        Arrays.fill(cells.unscaled(), 0, count, 1);
        return cells;
    }

    private Outlet masked(Outlet cells, int column, Mask mask) {
        Vector copy = newCopy(column);
        return (batch, rows, count) -> {
            copy.clear();
            copy.appendRange(cells.column(batch, rows, count), 0, count);
            byte[] truths = mask.truths;
            boolean[] nulls = copy.nulls();
            for (int i = 0; i < count; i++) {
                nulls[i] |= truths[rows == null ? i : rows[i]] != Truth.TRUE;
            }

            return copy;
        };
    }

    private Vector newCopy(int column) {
        Vector copy = column < 0 ? new NumberVector(0) : Vector.of(rules.type(column));
        copies.add(copy);
        return copy;
    }
}
