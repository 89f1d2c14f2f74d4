package dev.batchagg.group;

import dev.batchagg.column.Growth;
import dev.batchagg.column.Vector;
import java.util.Arrays;
import java.util.List;
import java.util.function.Predicate;

/** Keys of several columns, as the ids that each column gave its value. */
final class TupleKeys extends IdTable {
    /** Tuples whose ids have few bits in all find their groups in an array, as long as it is not mostly empty. */
    private static final int MOST_DIRECT_BITS = 22;

    private static final int DIRECT_FOR_EACH_KEY = 16;

    /** So many values of a column are found in the cache, and then cross the shuffle as a dictionary. */
    private static final int FEW_VALUES = 2048;

    /** Longer values are always looked up, since a copy for each tuple would take more than the rest of it. */
    private static final int SHORT_TEXT = 64;

    private final KeyColumn[] columns;
    private final int[][] columnIds;
    // A column of ids for each key column, by group.
    private final int[][] tuples;
    private int capacity;
    // Each tuple's group plus one, or zero before it is looked up, at its ids side by side in these many bits each.
    private int[] direct = new int[0];
    private final int[] directBits;
    private int[] directPlaces = new int[0];
    // Whether nearly all of the latest rows were new tuples. A column of many values is then not worth its own lookups.
    private boolean isNearlyUnique;

    TupleKeys(KeyColumn[] columns) {
        this.columns = columns;
        columnIds = new int[columns.length][0];
        tuples = new int[columns.length][0];
        directBits = new int[columns.length];
    }

    void assign(List<Vector> keys, int rows, int[] ids) {
        makeRoom();
        assignColumns(keys, rows, column -> isNearlyUnique && column.size() > FEW_VALUES && isShort(column));
        if (columns.length > 0 && fitDirect()) {
            assignDirectly(rows, ids);
            return;
        }
        int known = size();
        for (int from = 0; from < rows; from += STRIP) {
            assignStrip(from, Math.min(STRIP, rows - from), ids);
        }
        isNearlyUnique = size() - known >= rows - rows / 4;
    }

    /** Gives each row a new id. */
    void append(List<Vector> keys, int rows, int[] ids) {
        assignColumns(keys, rows, column -> column.size() > FEW_VALUES);
        reserve(size() + rows);
        for (int column = 0; column < columns.length; column++) {
            System.arraycopy(columnIds[column], 0, tuples[column], size(), rows);
        }
        newIds(hashStrip(0, rows), rows, ids, 0);
    }

    private static boolean isShort(KeyColumn column) {
        return column.values.textBytes(0, column.size()) <= (long) SHORT_TEXT * column.size();
    }

    /** A column that is not worth its lookups gives each row a new id. */
    private void assignColumns(List<Vector> keys, int rows, Predicate<KeyColumn> skipsLookups) {
        for (int column = 0; column < columns.length; column++) {
            if (columnIds[column].length < rows) {
                columnIds[column] = new int[rows];
            }
            if (skipsLookups.test(columns[column])) {
                columns[column].append(keys.get(column), rows, columnIds[column]);
            } else {
                columns[column].assign(keys.get(column), rows, columnIds[column]);
            }
        }
    }

    private long[] hashStrip(int from, int count) {
        long[] hashes = stripHashes(count);
        Arrays.fill(hashes, 0, count, 0);
        for (int column = 0; column < columns.length; column++) {
            KeyColumn values = columns[column];
            int[] valueIds = columnIds[column];
            for (int i = 0; i < count; i++) {
                hashes[i] = Hashes.combine(hashes[i], values.hash(valueIds[from + i]));
            }
        }
        return hashes;
    }

    private boolean fitDirect() {
        int total = 0;
        for (int column = 0; column < columns.length; column++) {
            int bits = Integer.SIZE - Integer.numberOfLeadingZeros(columns[column].size());
            // An array outlasts a column that starts afresh, since that is likely to grow as large again.
            if (bits > directBits[column] || direct.length == 0) {
                directBits[column] = bits;
                direct = new int[0];
            }
            total += directBits[column];
        }
        if (direct.length == 0 && total <= MOST_DIRECT_BITS && 1 << total <= (long) DIRECT_FOR_EACH_KEY * size()) {
            direct = new int[1 << total];
        }
        return direct.length > 0;
    }

    private void assignDirectly(int rows, int[] ids) {
        if (directPlaces.length < rows) {
            directPlaces = new int[rows];
        }
        int[] places = directPlaces;
        System.arraycopy(columnIds[0], 0, places, 0, rows);
        for (int column = 1; column < columns.length; column++) {
            int[] valueIds = columnIds[column];
            int bits = directBits[column];
            for (int row = 0; row < rows; row++) {
                places[row] = places[row] << bits | valueIds[row];
            }
        }
        int[] known = direct;
        int unknown = 0;
        for (int row = 0; row < rows; row++) {
            int id = known[places[row]] - 1;
            ids[row] = id;
            unknown |= id;
        }
        for (int row = 0; unknown < 0 && row < rows; row++) {
            if (ids[row] >= 0) {
                continue;
            }
            if (known[places[row]] == 0) {
                reserve(size() + 1);
                known[places[row]] = idOf(row, hashStrip(row, 1)[0]) + 1;
            }
            ids[row] = known[places[row]] - 1;
        }
    }

    @Override
    void clear() {
        super.clear();
        Arrays.fill(direct, 0);
    }

    private void assignStrip(int from, int count, int[] ids) {
        reserve(size() + count);
        long[] hashes = hashStrip(from, count);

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

    /** A tuple that is found takes the row's ids, so that the next row with those needs no look at the values. */
    private boolean isKey(int id, int row) {
        for (int column = 0; column < tuples.length; column++) {
            if (!columns[column].isSame(tuples[column][id], columnIds[column][row])) {
                return false;
            }
            tuples[column][id] = columnIds[column][row];
        }
        return true;
    }

    private void reserve(int groups) {
        if (groups > capacity) {
            capacity = Growth.length(capacity, groups);
            Arrays.setAll(tuples, column -> Arrays.copyOf(tuples[column], capacity));
        }
    }

    /** Each group's id in one column. */
    int[] columnIds(int column) {
        return tuples[column];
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
        return super.bytes()
                + 4L * (direct.length + directPlaces.length)
                + (columns.length == 0 ? 0 : 4L * columns.length * (capacity + columnIds[0].length));
    }
}
