package dev.batchagg.column;

import static java.util.Objects.requireNonNull;

import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Text or bytes, either plain or as ids into a dictionary.
 *
 * <p>Cell {@code row} is {@code data()[start(row) .. end(row))} in both forms. The data has {@link #PADDING} spare
 * bytes after the last cell, so that loops can read and write whole words.
 *
 * <p>A few long entries can stand for gigabytes of cells, so appending ranges or rows of them does not expand them.
 */
public final class BytesVector extends Vector {
    public static final int PADDING = 16;

    /** Cells of up to this length cost about as little to copy as to share. */
    private static final int SHORT_TEXT = 32;

    private byte[] data = new byte[PADDING];
    private int[] offsets = new int[1];
    private int[] ids = new int[0];
    private @Nullable BytesVector dictionary;
    private boolean ownsDictionary;

    // While this is a dictionary: the longest of its first so many entries.
    private int longest;
    private int measured;

    /** Cells that lie in another's array, which has the padding after them. They are only to be read. */
    public static BytesVector over(byte[] data, int[] offsets) {
        BytesVector cells = new BytesVector();
        cells.addCells(offsets.length - 1);
        cells.data = data;
        cells.offsets = offsets;
        return cells;
    }

    @Override
    public BytesVector emptyCopy() {
        return new BytesVector();
    }

    public byte[] data() {
        return dictionary == null ? data : dictionary.data;
    }

    public int start(int row) {
        return dictionary == null ? offsets[row] : dictionary.offsets[ids[row]];
    }

    public int end(int row) {
        return dictionary == null ? offsets[row + 1] : dictionary.offsets[ids[row] + 1];
    }

    /** Where each cell of a plain vector starts, and then where the last one ends. */
    public int[] offsets() {
        return offsets;
    }

    /** The cell as text. This allocates, so it is not for hot loops. */
    public String string(int row) {
        return new String(data(), start(row), end(row) - start(row), StandardCharsets.UTF_8);
    }

    /**
     * The plain vector that {@link #ids()} point into, or null if this one is plain. A dictionary may gain entries
     * but never changes one, so what was worked out for an entry can be kept for as long as the object is the same.
     * Entries may repeat or go unused.
     */
    public @Nullable BytesVector dictionary() {
        return dictionary;
    }

    /** Each cell's entry in the dictionary. A null cell has any valid id. */
    public int[] ids() {
        return ids;
    }

    /** Replaces the cells with this many, whose ids the caller writes into the returned array. */
    public int[] resetToDictionary(BytesVector entries, int count) {
        clear();
        addIds(count);
        dictionary = entries;
        return ids;
    }

    private int addIds(int count) {
        int first = addCells(count);
        if (ids.length < size) {
            ids = Arrays.copyOf(ids, offsets.length);
        }
        return first;
    }

    public void append(byte[] source, int from, int to) {
        int length = to - from;
        int at = extend(1, length);
        copy(source, from, data, at, length);
    }

    public void append(String text) {
        byte[] encoded = text.getBytes(StandardCharsets.UTF_8);
        append(encoded, 0, encoded.length);
    }

    /**
     * Adds plain cells of this total length. The caller writes their {@link #data()} and the {@link #offsets()}
     * between them.
     *
     * @return where the first new cell starts in the data
     */
    public int extend(int count, int length) {
        if (dictionary != null) {
            flatten();
        }
        int first = addCells(count);
        int at = offsets[first];
        reserveText((long) at + length);
        offsets[size] = at + length;
        return at;
    }

    /** Makes room for plain cells of this length in all. */
    public void reserveText(long bytes) {
        if (bytes + PADDING > data.length) {
            data = Arrays.copyOf(data, Growth.length(data.length, bytes + PADDING));
        }
    }

    private void flatten() {
        BytesVector entries = requireNonNull(dictionary);
        int count = size;
        dictionary = null;
        ownsDictionary = false;
        size = 0;
        for (int row = 0; row < count; row++) {
            append(entries.data, entries.offsets[ids[row]], entries.offsets[ids[row] + 1]);
        }
    }

    @Override
    public void appendNull() {
        extend(1, 0);
        setNull(size - 1);
    }

    @Override
    public void clear() {
        dictionary = null;
        ownsDictionary = false;
        longest = 0;
        measured = 0;
        super.clear();
    }

    @Override
    public void append(Vector source, int row) {
        BytesVector cells = (BytesVector) source;
        if (source.isNull(row)) {
            appendNull();
        } else {
            append(cells.data(), cells.start(row), cells.end(row));
        }
    }

    /** An empty vector takes over the source's dictionary. */
    @Override
    public void appendRange(Vector source, int from, int to) {
        BytesVector cells = (BytesVector) source;
        if (sharesDictionary(cells)) {
            int first = addIds(to - from);
            System.arraycopy(cells.ids, from, ids, first, to - from);
            copyNulls(source, from, to, first);
        } else if (ownsDictionary || sharesLongText(0, size) || cells.sharesLongText(from, to)) {
            BytesVector entries = ownDictionary();
            int first = addIds(to - from);
            UsedEntries.copy(cells, from, to, entries, ids, first);
            copyNulls(source, from, to, first);
        } else if (cells.dictionary == null) {
            int first = size;
            int start = cells.offsets[from];
            int at = extend(to - from, cells.offsets[to] - start);
            System.arraycopy(cells.data, start, data, at, cells.offsets[to] - start);
            for (int row = from; row < to; row++) {
                offsets[first + row - from] = cells.offsets[row] - start + at;
            }
            copyNulls(source, from, to, first);
        } else {
            super.appendRange(source, from, to);
        }
    }

    /** An empty vector takes over the source's dictionary. */
    @Override
    public void appendRows(Vector source, int[] rows, int from, int to) {
        BytesVector cells = (BytesVector) source;
        if (sharesDictionary(cells)) {
            int first = addIds(to - from);
            int[] target = ids;
            for (int i = from; i < to; i++) {
                target[first + i - from] = cells.ids[rows[i]];
            }
            copyNulls(source, rows, from, to, first);
        } else if (longestEntry() > SHORT_TEXT || cells.longestEntry() > SHORT_TEXT) {
            BytesVector picked = new BytesVector();
            picked.appendRows(source, rows, from, to);
            appendRange(picked, 0, to - from);
        } else {
            gather(cells, rows, from, to);
        }
    }

    /** Finds all lengths first, so that the data grows once and the cache misses overlap. */
    private void gather(BytesVector cells, int[] rows, int from, int to) {
        long total = 0;
        for (int i = from; i < to; i++) {
            total += cells.length(rows[i]);
        }
        int first = size;
        int at = extend(to - from, Math.toIntExact(total));
        byte[] source = cells.data();
        byte[] target = data;
        int[] starts = offsets;
        for (int i = from; i < to; i++) {
            int length = cells.length(rows[i]);
            starts[first + i - from] = at;
            copy(source, cells.start(rows[i]), target, at, length);
            at += length;
        }
        copyNulls(cells, rows, from, to, first);
    }

    private int length(int row) {
        return isNull(row) ? 0 : end(row) - start(row);
    }

    /** Copies a cell, and may write over the padding after it. A few words are moved sooner than a copy is set up. */
    public static void copy(byte[] source, int from, byte[] target, int at, int length) {
        if (length > 2 * PADDING || from + length + PADDING > source.length) {
            System.arraycopy(source, from, target, at, length);
            return;
        }
        copyTwoWords(source, from, target, at);
        if (length > PADDING) {
            copyTwoWords(source, from + PADDING, target, at + PADDING);
        }
    }

    private static void copyTwoWords(byte[] source, int from, byte[] target, int at) {
        long first = Words.longAt(source, from);
        long second = Words.longAt(source, from + Long.BYTES);
        Words.putLong(target, at, first);
        Words.putLong(target, at + Long.BYTES, second);
    }

    /** Takes over the source's dictionary if this is empty, and says whether both then have the same one. */
    private boolean sharesDictionary(BytesVector source) {
        if (size == 0 && source.dictionary != null) {
            resetToDictionary(source.dictionary, 0);
        }
        return dictionary != null && dictionary == source.dictionary;
    }

    /** Moves the cells to a dictionary that this vector may add to. */
    private BytesVector ownDictionary() {
        if (!ownsDictionary) {
            BytesVector entries = new BytesVector();
            int[] entryIds = new int[offsets.length];
            UsedEntries.copy(this, 0, size, entries, entryIds, 0);
            data = new byte[PADDING];
            ids = entryIds;
            dictionary = entries;
            ownsDictionary = true;
        }
        return requireNonNull(dictionary);
    }

    /** Whether these cells are in a dictionary, and so long that each entry should be copied only once. */
    public boolean sharesLongText(int from, int to) {
        return longestEntry() > SHORT_TEXT && textBytes(from, to) > (long) SHORT_TEXT * (to - from);
    }

    /** The length of the dictionary's longest entry, or 0 if there is none. */
    public int longestEntry() {
        BytesVector entries = dictionary;
        if (entries == null) {
            return 0;
        }
        for (int entry = entries.measured; entry < entries.size; entry++) {
            entries.longest = Math.max(entries.longest, entries.end(entry) - entries.start(entry));
        }
        entries.measured = entries.size;
        return entries.longest;
    }

    @Override
    public long textBytes(int from, int to) {
        if (dictionary == null) {
            return (long) offsets[to] - offsets[from];
        }
        long bytes = 0;
        for (int row = from; row < to; row++) {
            bytes += end(row) - start(row);
        }
        return bytes;
    }

    @Override
    long mostTextBytes() {
        return dictionary == null ? offsets[size] : (long) size * longestEntry();
    }

    @Override
    public int compare(int row, Vector other, int otherRow) {
        BytesVector cells = (BytesVector) other;
        return Arrays.compareUnsigned(
                data(), start(row), end(row), cells.data(), cells.start(otherRow), cells.end(otherRow));
    }

    /** Leaves out a dictionary that another has made, and accounts for. */
    @Override
    public long bytes() {
        long entries = ownsDictionary ? requireNonNull(dictionary).bytes() : 0;
        return super.bytes() + data.length + 4L * offsets.length + 4L * ids.length + entries;
    }

    @Override
    void grow(int newCapacity) {
        offsets = Arrays.copyOf(offsets, newCapacity + 1);
    }
}
