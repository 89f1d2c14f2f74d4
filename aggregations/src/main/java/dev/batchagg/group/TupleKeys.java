package dev.batchagg.group;

import dev.batchagg.column.Vector;
import java.util.Arrays;
import java.util.List;

/** Keys of several columns, as the ids that each column gave its value. */
final class TupleKeys extends IdTable {
    private final KeyColumn[] columns;
    private final int[][] columnIds;
    // A column of ids for each key column, by group.
    private final int[][] tuples;
    private int capacity;

    TupleKeys(KeyColumn[] columns) {
        this.columns = columns;
        columnIds = new int[columns.length][0];
        tuples = new int[columns.length][0];
    }

    void assign(List<Vector> keys, int rows, int[] ids) {
        for (int column = 0; column < columns.length; column++) {
            if (columnIds[column].length < rows) {
                columnIds[column] = new int[rows];
            }
            columns[column].assign(keys.get(column), rows, columnIds[column]);
        }
        for (int from = 0; from < rows; from += STRIP) {
            assignStrip(from, Math.min(STRIP, rows - from), ids);
        }
    }

    private void assignStrip(int from, int count, int[] ids) {
        reserve(size() + count);
        long[] hashes = stripHashes(count);
        Arrays.fill(hashes, 0, count, 0);
        for (int column = 0; column < columns.length; column++) {
            KeyColumn values = columns[column];
            int[] valueIds = columnIds[column];
            for (int i = 0; i < count; i++) {
                hashes[i] = Hashes.combine(hashes[i], values.hash(valueIds[from + i]));
            }
        }
        int missed = guessByHash(hashes, count, ids, from);
        boolean confirmed = missed == count || guessesHold(from, count, ids);
        int[] misses = stripMisses();
        for (int miss = 0; miss < (confirmed ? missed : count); miss++) {
            int i = confirmed ? misses[miss] : miss;
            ids[from + i] = idOf(from + i, hashes[i]);
        }
    }

    /** Whether each row that was given a group by its hash has that group's values. */
    private boolean guessesHold(int from, int count, int[] ids) {
        int difference = 0;
        for (int column = 0; column < columns.length; column++) {
            int[] known = tuples[column];
            int[] wanted = columnIds[column];
            for (int row = from; row < from + count; row++) {
                int id = ids[row];
                difference |= (known[Math.max(id, 0)] ^ wanted[row]) & ~(id >> 31);
            }
        }
        return difference == 0;
    }

    private int idOf(int row, long hash) {
        for (int slot = firstSlot(hash); ; slot = nextSlot(slot)) {
            int entry = slots[slot];
            if (entry == 0) {
                int id = insert(slot, hash);
                for (int column = 0; column < tuples.length; column++) {
                    tuples[column][id] = columnIds[column][row];
                }
                return id;
            }
            if (mayMatch(entry, hash) && isKey(id(entry), row)) {
                return id(entry);
            }
        }
    }

    private boolean isKey(int id, int row) {
        int difference = 0;
        for (int column = 0; column < tuples.length; column++) {
            difference |= tuples[column][id] ^ columnIds[column][row];
        }
        return difference == 0;
    }

    private void reserve(int groups) {
        if (groups > capacity) {
            capacity = Math.max(groups, capacity + capacity / 2);
            Arrays.setAll(tuples, column -> Arrays.copyOf(tuples[column], capacity));
        }
    }

    /** The ids in one column of the groups {@code groups[from]} up to {@code groups[to]}. */
    int[] columnIds(int column, int[] groups, int from, int to) {
        int[] ids = new int[to - from];
        int[] known = tuples[column];
        for (int i = from; i < to; i++) {
            ids[i - from] = known[groups[i]];
        }
        return ids;
    }

    @Override
    long bytes() {
        return super.bytes() + (columns.length == 0 ? 0 : 4L * columns.length * (capacity + columnIds[0].length));
    }
}
