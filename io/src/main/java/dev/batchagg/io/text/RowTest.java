package dev.batchagg.io.text;

import dev.batchagg.column.Words;
import java.util.Arrays;

/** Tells rows from the blank lines and repeated headers that have as many fields. */
final class RowTest {
    private final Dialect dialect;
    private final Header header;
    private final Cell cell;
    private final boolean mayRepeat;
    private final long firstWord;
    private final long firstWordMask;

    RowTest(Layout layout) {
        dialect = layout.dialect();
        header = layout.header();
        cell = new Cell(dialect);
        // Where the job names a file's only field, a line with that name is more likely a value.
        mayRepeat = layout.headerLine() > 0 || header.width() > 1;
        byte[] first = header.cell(0);
        int length = 0;
        while (length < Math.min(first.length, Long.BYTES)
                && first[length] != dialect.quote()
                && first[length] != dialect.escape()
                && first[length] != dialect.delimiter()) {
            length++;
        }
        firstWordMask = Words.mask(length);
        firstWord = Words.longAt(Arrays.copyOf(first, Long.BYTES), 0) & firstWordMask;
    }

    /** Judges the record whose bounds start at {@code marks[first]} and whose line ends at {@code end}. */
    boolean isRow(byte[] bytes, int[] marks, int first, int end) {
        int start = marks[first] + 1;
        return (start < end && startsAsOnlyRowsDo(bytes, start, end))
                || (!dialect.isBlank(bytes, start, end) && !(mayRepeat && repeatsHeader(bytes, marks, first)));
    }

    private boolean startsAsOnlyRowsDo(byte[] bytes, int start, int end) {
        int initial = bytes[start];
        boolean visible = initial > ' ' || (initial < 0 && Utf8.spaceAt(bytes, start, end) == 0);
        return visible
                && initial != dialect.delimiter()
                && (Words.longAt(bytes, initial == dialect.quote() ? start + 1 : start) & firstWordMask) != firstWord;
    }

    private boolean repeatsHeader(byte[] bytes, int[] marks, int first) {
        for (int column = 0; column < header.width(); column++) {
            if (!cell.read(bytes, marks[first + column] + 1, marks[first + column + 1])
                    .holds(header.cell(column))) {
                return false;
            }
        }
        return true;
    }
}
