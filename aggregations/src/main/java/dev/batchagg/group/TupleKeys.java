package dev.batchagg.group;

import dev.batchagg.column.Vector;
import java.util.Arrays;
import java.util.List;

/** Keys of several columns, as the ids that each column gave its value. */
final class TupleKeys extends IdTable {
    private final KeyColumn[] columns;
    private final int[][] columnIds;
    private long[] rowHashes = new long[0];
    // Row after row, so that comparing a key touches one cache line.
    private int[] tuples = new int[0];

    TupleKeys(KeyColumn[] columns) {
        this.columns = columns;
        columnIds = new int[columns.length][0];
    }

    void assign(List<Vector> keys, int rows, int[] ids) {
        if (rowHashes.length < rows) {
            rowHashes = new long[rows];
            Arrays.setAll(columnIds, unused -> new int[rows]);
        }
        long[] hashes = rowHashes;
        Arrays.fill(hashes, 0, rows, 0);
        for (int column = 0; column < columns.length; column++) {
            KeyColumn values = columns[column];
            int[] valueIds = columnIds[column];
            values.assign(keys.get(column), rows, valueIds);
            for (int row = 0; row < rows; row++) {
                hashes[row] = Hashes.combine(hashes[row], values.hash(valueIds[row]));
            }
        }
        for (int row = 0; row < rows; row++) {
            ids[row] = idOf(row, hashes[row]);
        }
    }

    private int idOf(int row, long hash) {
        for (int slot = firstSlot(hash); ; slot = nextSlot(slot)) {
            long entry = slots[slot];
            if (entry == 0) {
                return store(insert(slot, hash, hash), row);
            }
            if (mayMatch(entry, hash) && isKey(id(entry), row)) {
                return id(entry);
            }
        }
    }

    private boolean isKey(int id, int row) {
        int difference = 0;
        for (int column = 0; column < columnIds.length; column++) {
            difference |= tuples[id * columnIds.length + column] ^ columnIds[column][row];
        }
        return difference == 0;
    }

    private int store(int id, int row) {
        int width = columnIds.length;
        if ((id + 1) * width > tuples.length) {
            tuples = Arrays.copyOf(tuples, Math.multiplyExact(2 * (id + 1), width));
        }
        for (int column = 0; column < width; column++) {
            tuples[id * width + column] = columnIds[column][row];
        }
        return id;
    }

    /** The ids in one column of the groups {@code groups[from]} up to {@code groups[to]}. */
    int[] columnIds(int column, int[] groups, int from, int to) {
        int[] ids = new int[to - from];
        for (int i = from; i < to; i++) {
            ids[i - from] = tuples[groups[i] * columnIds.length + column];
        }
        return ids;
    }

    @Override
    long bytes() {
        return super.bytes() + 4L * tuples.length + (8L + 4L * columns.length) * rowHashes.length;
    }
}
