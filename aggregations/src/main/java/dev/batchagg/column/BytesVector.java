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
 */
public final class BytesVector extends Vector {
    public static final int PADDING = 16;

    private byte[] data = new byte[PADDING];
    private int[] offsets = new int[1];
    private int[] ids = new int[0];
    private @Nullable BytesVector dictionary;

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
        addCells(count);
        if (ids.length < count) {
            ids = new int[offsets.length];
        }
        dictionary = entries;
        return ids;
    }

    public void append(byte[] source, int from, int to) {
        int length = to - from;
        int at = extend(1, length);
        if (length <= PADDING && from + PADDING <= source.length) {
            Words.putLong(data, at, Words.longAt(source, from));
            Words.putLong(data, at + 8, Words.longAt(source, from + 8));
        } else {
            System.arraycopy(source, from, data, at, length);
        }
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
        int needed = Math.addExact(at, length + PADDING);
        if (needed > data.length) {
            data = Arrays.copyOf(data, Math.max(needed, data.length + data.length / 2));
        }
        offsets[size] = at + length;
        return at;
    }

    private void flatten() {
        BytesVector entries = requireNonNull(dictionary);
        int count = size;
        dictionary = null;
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
        if (size == 0 && cells.dictionary != null) {
            System.arraycopy(cells.ids, from, resetToDictionary(cells.dictionary, to - from), 0, to - from);
            copyNulls(source, from, to, 0);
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
        if (size == 0 && cells.dictionary != null) {
            int[] target = resetToDictionary(cells.dictionary, to - from);
            for (int i = from; i < to; i++) {
                target[i - from] = cells.ids[rows[i]];
            }
            copyNulls(source, rows, from, to, 0);
        } else {
            super.appendRows(source, rows, from, to);
        }
    }

    @Override
    public int compare(int row, Vector other, int otherRow) {
        BytesVector cells = (BytesVector) other;
        return Arrays.compareUnsigned(
                data(), start(row), end(row), cells.data(), cells.start(otherRow), cells.end(otherRow));
    }

    /** Leaves out the dictionary, which its maker accounts for. */
    @Override
    public long bytes() {
        return super.bytes() + data.length + 4L * offsets.length + 4L * ids.length;
    }

    @Override
    void grow(int newCapacity) {
        offsets = Arrays.copyOf(offsets, newCapacity + 1);
    }
}
