package dev.batchagg.group;

import dev.batchagg.column.BytesVector;
import dev.batchagg.column.ColumnType;
import dev.batchagg.column.Vector;
import dev.batchagg.column.Words;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Keys of text or bytes. Each has two words: up to 15 bytes and its length, or else a hash and a mark. A dictionary's
 * entries are looked up once each.
 */
final class BytesKeys extends KeyColumn {
    private static final int LONGEST_INLINE = 15;
    /** The second word of a longer key, which no short one has. */
    private static final long NOT_INLINE = -1;

    private final BytesVector cells = (BytesVector) values;
    private long[] words = new long[32];
    private long[] stripWords = new long[0];
    private @Nullable BytesVector dictionary;
    // Each dictionary entry's id plus one, or zero before its first use.
    private int[] entryIds = new int[0];

    @SuppressWarnings("UnusedVariable") // Keeps the compiler from dropping the reads of prefetch.
    private int prefetched;

    BytesKeys(ColumnType type) {
        super(type);
    }

    @Override
    void lookUp(Vector keys, int rows, int[] ids) {
        BytesVector source = (BytesVector) keys;
        BytesVector entries = source.dictionary();
        if (entries != null) {
            assignByEntry(source, entries, rows, ids);
            return;
        }
        for (int from = 0; from < rows; from += STRIP) {
            assignStrip(source, from, Math.min(STRIP, rows - from), ids);
        }
    }

    @Override
    void append(Vector keys, int rows, int[] ids) {
        BytesVector source = (BytesVector) keys;
        if (source.dictionary() != null || source.mayHaveNulls()) {
            assign(keys, rows, ids);
            return;
        }
        cells.appendRange(source, 0, rows);
        for (int from = 0; from < rows; from += STRIP) {
            int count = Math.min(STRIP, rows - from);
            newIds(hashStrip(source, from, count), count, ids, from);
        }
    }

    /** Returns the keys' hashes, and leaves their words in {@link #stripWords}. */
    private long[] hashStrip(BytesVector source, int from, int count) {
        long[] hashes = stripHashes(count);
        if (stripWords.length < 2 * count) {
            stripWords = new long[2 * hashes.length];
        }
        long[] wanted = stripWords;
        byte[] data = source.data();
        int[] offsets = source.offsets();
        for (int i = 0; i < count; i++) {
            long first = firstWord(data, offsets[from + i], offsets[from + i + 1]);
            long second = secondWord(data, offsets[from + i], offsets[from + i + 1]);
            wanted[2 * i] = first;
            wanted[2 * i + 1] = second;
            hashes[i] = hash(first, second);
        }
        return hashes;
    }

    private void assignStrip(BytesVector source, int from, int count, int[] ids) {
        guess(hashStrip(source, from, count), count, ids, from);
        long[] wanted = stripWords;
        byte[] data = source.data();
        int[] offsets = source.offsets();
        int[] misses = stripMisses();
        int missed = 0;
        long[] known = words;
        for (int i = 0; i < count; i++) {
            int id = ids[from + i];
            int at = 2 * Math.max(id, 0);
            // A long key, whose second word is negative, is always compared in full.
            long difference =
                    (known[at] ^ wanted[2 * i]) | (known[at + 1] ^ wanted[2 * i + 1]) | (id | wanted[2 * i + 1]) >> 63;
            misses[missed] = i;
            missed += isNonZero(difference);
        }
        if (cells.offsets()[cells.size()] > (long) LONGEST_INLINE * cells.size()) {
            prefetch(ids, from, count);
        }
        for (int miss = 0; miss < missed; miss++) {
            int i = misses[miss];
            int row = from + i;
            int guessed = ids[row];
            if (source.isNull(row)) {
                ids[row] = nullId();
            } else if (guessed < 0
                    || wanted[2 * i + 1] != NOT_INLINE
                    || !isKey(guessed, data, offsets[row], offsets[row + 1])) {
                ids[row] = idOf(data, offsets[row], offsets[row + 1], wanted[2 * i], wanted[2 * i + 1]);
            }
        }
        markNulls(source, from, from + count, ids);
    }

    /** Reads some of each guessed key, so that the cache misses overlap before the keys are compared one by one. */
    private void prefetch(int[] ids, int from, int count) {
        byte[] data = cells.data();
        int[] offsets = cells.offsets();
        int sum = 0;
        for (int row = from; row < from + count; row++) {
            int id = Math.max(ids[row], 0);
            sum += data[offsets[id]] + data[(offsets[id] + offsets[id + 1]) >>> 1] + data[offsets[id + 1]];
        }
        prefetched = sum;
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
        int unknown = 0;
        for (int row = 0; row < rows; row++) {
            int id = known[rowEntries[row]] - 1;
            ids[row] = id;
            unknown -= id >> 31;
        }
        markNulls(source, 0, rows, ids);
        if (unknown > 0) {
            learnEntries(entries, rowEntries, rows, ids, unknown);
        }
    }

    /** Looks up the entries of the rows that have no id yet, as a batch of plain keys. */
    private void learnEntries(BytesVector entries, int[] rowEntries, int rows, int[] ids, int most) {
        int[] fresh = new int[most];
        int count = 0;
        for (int row = 0; row < rows; row++) {
            if (ids[row] < 0 && entryIds[rowEntries[row]] == 0) {
                entryIds[rowEntries[row]] = -1;
                fresh[count++] = rowEntries[row];
            }
        }
        BytesVector keys = new BytesVector();
        keys.reserve(count);
        for (int i = 0; i < count; i++) {
            keys.append(entries.data(), entries.start(fresh[i]), entries.end(fresh[i]));
        }
        int[] found = new int[count];
        assign(keys, count, found);
        for (int i = 0; i < count; i++) {
            entryIds[fresh[i]] = found[i] + 1;
        }
        for (int row = 0; row < rows; row++) {
            ids[row] = ids[row] < 0 ? entryIds[rowEntries[row]] - 1 : ids[row];
        }
    }

    private static long firstWord(byte[] data, int from, int to) {
        return to - from > LONGEST_INLINE
                ? Hashes.ofBytes(data, from, to)
                : Words.longAt(data, from) & Words.mask(Math.min(to - from, Long.BYTES));
    }

    /** Never zero, as the words of the null key and of unused ids are. */
    private static long secondWord(byte[] data, int from, int to) {
        int length = to - from;
        return length > LONGEST_INLINE
                ? NOT_INLINE
                : (Words.longAt(data, from + Long.BYTES) & Words.mask(Math.max(length - Long.BYTES, 0)))
                        | (length + 1L) << 56;
    }

    private static long hash(long first, long second) {
        return Hashes.mix(Hashes.combine(second, first));
    }

    private int idOf(byte[] data, int from, int to, long first, long second) {
        long hash = hash(first, second);
        for (int slot = firstSlot(hash); ; slot = nextSlot(slot)) {
            int entry = slots[slot];
            if (entry == 0) {
                cells.append(data, from, to);
                return remember(insert(slot, hash), first, second);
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
    KeyColumn successor(ColumnType type) {
        BytesKeys next = (BytesKeys) super.successor(type);
        // A guess never gives an id whose words are left from before.
        next.words = words;
        long text = cells.textBytes(0, cells.size());
        next.cells.reserveText(text + text / 8);
        return next;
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
        return super.bytes() + 8L * (words.length + stripWords.length) + 4L * entryIds.length;
    }
}
