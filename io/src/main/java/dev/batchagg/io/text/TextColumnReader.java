package dev.batchagg.io.text;

import dev.batchagg.column.BytesVector;
import dev.batchagg.column.ColumnType;
import dev.batchagg.column.Vector;
import dev.batchagg.column.Words;
import dev.batchagg.io.input.ReadOptions;
import java.util.Arrays;

/** Copies runs of ASCII cells that need no trimming, unescaping or test for null, a word at a time. */
final class TextColumnReader extends ColumnReader {
    private static final long HIGH_BITS = 0x8080808080808080L;

    private final int quote;
    private final int escape;
    private final boolean[] unusualInitials = new boolean[256];
    private int[] starts = {};
    private int[] lengths = {};

    TextColumnReader(Rows rows, Dialect dialect, ReadOptions.Values values, Misfits misfits) {
        super(rows, ColumnType.STRING, values, misfits);
        quote = dialect.quote();
        escape = dialect.escape();
        Arrays.fill(unusualInitials, 0, ' ' + 1, true);
        unusualInitials['\\'] = true;
        for (String marker : values.nullValues()) {
            if (!marker.isEmpty()) {
                unusualInitials[marker.charAt(0) & 0xFF] = true;
            }
        }
    }

    @Override
    void read(int column, Vector target) {
        int count = rows.chunkSize();
        if (starts.length < count) {
            starts = new int[2 * count];
            lengths = new int[2 * count];
        }
        for (int row = 0; row < count; row++) {
            row = readRun(row, column, (BytesVector) target);
            if (row < count) {
                readCell(row, column, target);
            }
        }
    }

    /** Appends the usual cells from a row on, and returns the row after them. */
    private int readRun(int first, int column, BytesVector target) {
        byte[] text = rows.text();
        int[] marks = rows.marks();
        int[] firstMarks = rows.firstMarks();
        int count = rows.chunkSize();
        int total = 0;
        int row = first;
        for (; row < count; row++) {
            int mark = firstMarks[row] + column;
            int start = marks[mark] + 1;
            int end = marks[mark + 1];
            boolean quoted = text[start] == quote;
            if (end <= start || text[end - 1] <= ' ') {
                break;
            }
            if (quoted) {
                start++;
                end--;
            }
            if (end == start
                    || unusualInitials[text[start] & 0xFF]
                    || !lacks(text, start, end, quoted ? quote : 0)
                    || (escape != Dialect.NONE && !lacks(text, start, end, escape))) {
                break;
            }
            starts[row] = start;
            lengths[row] = end - start;
            total += end - start;
        }
        if (row > first) {
            copy(first, row, total, target);
        }
        return row;
    }

    /** Whether the text is ASCII without this character. */
    private static boolean lacks(byte[] text, int from, int to, int character) {
        int at = from;
        long found = 0;
        for (; at + Long.BYTES < to; at += Long.BYTES) {
            found |= flag(Words.longAt(text, at), character);
        }
        return (found | (flag(Words.longAt(text, at), character) << (-Byte.SIZE * (to - at)))) == 0;
    }

    private static long flag(long word, int character) {
        return (word | ~BlockScanner.differing(word, character)) & HIGH_BITS;
    }

    private void copy(int first, int last, int total, BytesVector target) {
        byte[] text = rows.text();
        int shift = target.size() - first;
        int at = target.extend(last - first, total);
        byte[] data = target.data();
        int[] offsets = target.offsets();
        for (int row = first; row < last; row++) {
            int start = starts[row];
            int length = lengths[row];
            if (length <= BytesVector.PADDING) {
                Words.putLong(data, at, Words.longAt(text, start));
                Words.putLong(data, at + Long.BYTES, Words.longAt(text, start + Long.BYTES));
            } else {
                System.arraycopy(text, start, data, at, length);
            }
            offsets[shift + row] = at;
            at += length;
        }
    }
}
