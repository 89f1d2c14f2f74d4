package dev.batchagg.stage;

import dev.batchagg.column.Batch;
import dev.batchagg.column.Vector;
import dev.batchagg.error.RefusedDataException;
import dev.batchagg.group.GroupTable;
import dev.batchagg.plan.Pivot;
import dev.batchagg.plan.PivotValues;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Gathers the values of a pivot that lists none, and refuses the data as soon as there are too many. */
public final class FoundValues {
    /** More columns than this are nearly always a wrong choice of column. */
    private static final int MOST_VALUES = 1000;

    /** Every task tells the driver its values, and every file has them in its columns' names. */
    private static final int LONGEST_VALUE_BYTES = 1000;

    private final Pivot pivot;
    private final GroupTable table;
    private int[] ids = new int[0];

    /** Null unless there is a pivot that lists no values. */
    public static @Nullable FoundValues of(@Nullable Pivot pivot) {
        return pivot != null && pivot.values() == null ? new FoundValues(pivot) : null;
    }

    private FoundValues(Pivot pivot) {
        this.pivot = pivot;
        table = new GroupTable(List.of(pivot.type()));
    }

    /** Takes the pivot column from among the kernel's keys. */
    void addKeys(Batch keys) {
        add(keys.column(pivot.keys()), keys.rows());
    }

    public void add(Vector cells, int rows) {
        if (ids.length < rows) {
            ids = new int[rows];
        }
        int known = table.size();
        table.assign(List.of(cells), rows, ids);
        if (table.size() > MOST_VALUES) {
            throw refusal("it has more than 1,000 values");
        }
        for (int length : table.textLengths(known)) {
            if (length > LONGEST_VALUE_BYTES) {
                throw refusal("a value of more than 1,000 bytes is too long to name a column");
            }
        }
    }

    private RefusedDataException refusal(String reason) {
        // The task that stops still reports to the driver.
        table.clear(0);
        return new RefusedDataException("Cannot pivot on \"" + pivot.name() + "\": " + reason
                + ". List those that you want, as in --pivot COL=A,B, or make it a key with --group-by.");
    }

    /** In no particular order. */
    public PivotValues values() {
        int[] all = IntStream.range(0, table.size()).toArray();
        return new PivotValues(pivot.type(), table.keys(all, 0, all.length).get(0));
    }
}
