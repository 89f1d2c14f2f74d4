package dev.batchagg.io.input;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The dirty rows of one batch. They stay in the batch, with any values, until the row pipeline takes them out. */
public final class DirtyRows {
    /** The column of a row that could not be split. */
    public static final int NO_COLUMN = -1;

    private @Nullable Removal[] reasons = new Removal[0];
    private int[] columns = new int[0];
    private int count;

    /** Marks a row. A row that could not be split stays so; otherwise the batch's first column to fail is blamed. */
    public void mark(int row, Removal reason, int column) {
        if (row >= reasons.length) {
            reasons = Arrays.copyOf(reasons, 2 * row + 16);
            columns = Arrays.copyOf(columns, reasons.length);
        }
        if (reasons[row] == null) {
            count++;
        } else if (columns[row] <= column) {
            return;
        }
        reasons[row] = reason;
        columns[row] = column;
    }

    public int count() {
        return count;
    }

    /** Null for a row that is not dirty. */
    public @Nullable Removal reason(int row) {
        return row < reasons.length ? reasons[row] : null;
    }

    /** The position in the batch of the column to blame, or {@link #NO_COLUMN}. */
    public int column(int row) {
        return columns[row];
    }

    public void clear() {
        if (count > 0) {
            Arrays.fill(reasons, null);
            count = 0;
        }
    }
}
