package dev.batchagg.column;

import java.util.List;

/**
 * Rows as columns of equal length.
 *
 * @param rows stated, since a batch may have no column
 */
public record Batch(List<Vector> columns, int rows) {
    public Vector column(int index) {
        return columns.get(index);
    }

    /** The heap that the columns hold. */
    public long bytes() {
        long bytes = 0;
        for (Vector column : columns) {
            bytes += column.bytes();
        }
        return bytes;
    }
}
