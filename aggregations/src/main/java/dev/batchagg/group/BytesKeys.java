package dev.batchagg.group;

import dev.batchagg.column.BytesVector;
import dev.batchagg.column.ColumnType;
import dev.batchagg.column.Vector;
import dev.batchagg.column.Words;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Keys of text or bytes. One of up to 15 bytes is compared as two words, its length in the last byte. A dictionary's
 * entries are looked up once each.
 */
final class BytesKeys extends KeyColumn {
    private static final int LONGEST_INLINE = 15;
    /** The second word of a longer key, which no short one has. */
    private static final long NOT_INLINE = -1;

    private final BytesVector cells = (BytesVector) values;
    private long[] words = new long[32];
    private @Nullable BytesVector dictionary;
    // Each dictionary entry's id plus one, or zero before its first use.
    private int[] entryIds = new int[0];

    BytesKeys(ColumnType type) {
        super(type);
    }

    @Override
    void assign(Vector keys, int rows, int[] ids) {
        BytesVector source = (BytesVector) keys;
        BytesVector entries = source.dictionary();
        if (entries != null) {
            assignByEntry(source, entries, rows, ids);
            return;
        }
        byte[] data = source.data();
        int[] offsets = source.offsets();
        for (int row = 0; row < rows; row++) {
            ids[row] = keys.isNull(row) ? nullId() : idOf(data, offsets[row], offsets[row + 1]);
        }
    }

    private void assignByEntry(BytesVector source, BytesVector entries, int rows, int[] ids) {
        if (entries != dictionary) {
            dictionary = entries;
            entryIds = new int[entries.size()];
        } else if (entryIds.length < entries.size()) {
            entryIds = Arrays.copyOf(entryIds, 2 * entries.size());
        }
        int[] known = entryIds;
        int[] rowEntries = source.ids();
        for (int row = 0; row < rows; row++) {
            if (source.isNull(row)) {
                ids[row] = nullId();
                continue;
            }
            int entry = rowEntries[row];
            int id = known[entry];
            if (id == 0) {
                id = idOf(entries.data(), entries.start(entry), entries.end(entry)) + 1;
                known[entry] = id;
            }
            ids[row] = id - 1;
        }
    }

    private int idOf(byte[] data, int from, int to) {
        int length = to - from;
        long first;
        long second;
        if (length <= LONGEST_INLINE) {
            first = Words.longAt(data, from) & Words.mask(Math.min(length, Long.BYTES));
            second = (Words.longAt(data, from + Long.BYTES) & Words.mask(Math.max(length - Long.BYTES, 0)))
                    | (long) length << 56;
        } else {
            first = Hashes.ofBytes(data, from, to);
            second = NOT_INLINE;
        }
        long hash = Hashes.mix(Hashes.combine(second, first));
        for (int slot = firstSlot(hash); ; slot = nextSlot(slot)) {
            long entry = slots[slot];
            if (entry == 0) {
                cells.append(data, from, to);
                return remember(insert(slot, hash, hash), first, second);
            }
            int id = id(entry);
            if (mayMatch(entry, hash)
                    && words[2 * id] == first
                    && words[2 * id + 1] == second
                    && (second != NOT_INLINE || isKey(id, data, from, to))) {
                return id;
            }
        }
    }

    private boolean isKey(int id, byte[] data, int from, int to) {
        return Arrays.equals(data, from, to, cells.data(), cells.start(id), cells.end(id));
    }

    private int remember(int id, long first, long second) {
        if (2 * id >= words.length) {
            words = Arrays.copyOf(words, 4 * id);
        }
        words[2 * id] = first;
        words[2 * id + 1] = second;
        return id;
    }

    @Override
    Vector values(int[] ids, int count) {
        BytesVector result = new BytesVector();
        System.arraycopy(ids, 0, result.resetToDictionary(cells, count), 0, count);
        for (int row = 0; row < count && cells.mayHaveNulls(); row++) {
            if (cells.isNull(ids[row])) {
                result.setNull(row);
            }
        }
        return result;
    }

    @Override
    long bytes() {
        return super.bytes() + 8L * words.length + 4L * entryIds.length;
    }
}
