package dev.batchagg.io.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import ch.randelshofer.fastdoubleparser.JavaDoubleParser;
import dev.batchagg.column.BytesVector;
import dev.batchagg.column.ColumnType;
import dev.batchagg.column.Decimals;
import dev.batchagg.column.DoubleVector;
import dev.batchagg.column.NumberVector;
import dev.batchagg.column.Vector;
import dev.batchagg.io.cell.NumberCells;
import dev.batchagg.io.cell.Utf8;
import dev.batchagg.io.format.InputFile;
import dev.batchagg.io.format.ReadOptions;
import java.io.Closeable;
import java.io.IOException;
import java.io.Serializable;
import java.util.Arrays;
import java.util.List;
import java.util.function.Predicate;
import org.apache.hadoop.conf.Configuration;

/**
 * Delimited UTF-8 for a caller that has its own rules for it. Nothing is guessed, trimmed or normalised. It reads text and
 * plain numbers, asks the caller about other cells, and stops before any line that is the caller's to read.
 */
public final class VerbatimText implements Closeable {
    private static final char QUOTE = '"';

    /** How lines are written. The null value is null, as is a cell that has no characters and no quotes. */
    public record Form(char delimiter, char escape, String nullValue, int width) implements Serializable {}

    /**
     * A column to read.
     *
     * @param others appends a cell's value to the target, or appends nothing and returns false
     */
    public record Column(int position, ColumnType type, Vector target, Predicate<String> others) {}

    private final PlainLines lines;
    private final List<Column> columns;
    private final List<NumberCells> ranges;
    private final byte[] nullValue;
    private final boolean nullMayBeNumber;
    private final PlainNumbers numbers = new PlainNumbers(QUOTE, '.');

    public VerbatimText(InputFile file, Form form, List<Column> columns, Configuration hadoop) throws IOException {
        this.columns = columns;
        ranges = columns.stream()
                .map(column -> new NumberCells(column.type(), '.', List.of()))
                .toList();
        nullValue = form.nullValue().getBytes(UTF_8);
        nullMayBeNumber = form.nullValue().chars().anyMatch(Character::isDigit);
        ReadOptions.Text options =
                new ReadOptions.Text(null, QUOTE, true, form.escape(), null, null, null, 0, 0, List.of(), false);
        lines = new PlainLines(file, Dialect.of(String.valueOf(form.delimiter()), options), form.width(), hadoop);
    }

    /** Goes to the first line that starts after this offset, which is -1 for the file's first. */
    public void moveAfter(long offset) throws IOException {
        lines.moveAfter(offset);
    }

    /** Passes over the file's first line, and says whether it was plain and not empty. */
    public boolean skipHeader() throws IOException {
        return lines.skipHeader();
    }

    /** Where the next line starts. */
    public long offset() {
        return lines.offset();
    }

    /** Whether the next line is the caller's to read. */
    public boolean isStopped() {
        return lines.isStopped();
    }

    /** Fills the targets from lines that start before an offset, and returns their number. Without any, it is done or stopped. */
    public int read(int mostRows, long mostBytes, long before) throws IOException {
        columns.forEach(column -> column.target().clear());
        long start = lines.offset();
        int rows = 0;
        while (rows < mostRows
                && (rows == 0 || lines.offset() - start < mostBytes)
                && lines.nextChunk(mostRows - rows, before)) {
            for (int index = 0; index < columns.size() && lines.chunkSize() > 0; index++) {
                int taken = readColumn(columns.get(index), ranges.get(index));
                if (taken < lines.chunkSize()) {
                    lines.stopAt(taken);
                }
            }
            rows += lines.chunkSize();
        }
        for (Column column : columns) {
            column.target().truncate(rows);
        }
        return rows;
    }

    /** Appends the chunk's cells, and returns how many come before the first that has no value. */
    private int readColumn(Column column, NumberCells range) {
        boolean hasNumbers = column.type().isNumeric() && !nullMayBeNumber;
        if (hasNumbers) {
            numbers.read(lines, column.position());
        }
        int row = 0;
        while (true) {
            if (column.target() instanceof BytesVector text) {
                row = appendText(row, column.position(), text);
            } else if (hasNumbers && column.target() instanceof DoubleVector doubles) {
                row = appendFloating(row, column.type().kind() == ColumnType.Kind.FLOAT, doubles);
            } else if (hasNumbers) {
                row = appendExact(row, column.type(), range, (NumberVector) column.target());
            }
            if (row == lines.chunkSize() || !appendOther(row, column)) {
                return row;
            }
            row++;
        }
    }

    /** This and the next two append a run of usual cells, and return the row after it. */
    private int appendText(int first, int position, BytesVector target) {
        byte[] text = lines.text();
        int[] marks = lines.marks();
        int[] firstMarks = lines.firstMarks();
        int row = first;
        for (int count = lines.chunkSize(); row < count; row++) {
            int start = marks[firstMarks[row] + position] + 1;
            int end = marks[firstMarks[row] + position + 1];
            if (text[start] == QUOTE) {
                start++;
                end--;
            }
            if (end == start
                    || isNullValue(start, end)
                    || !(TextColumnReader.lacks(text, start, end, QUOTE) || Utf8.isValid(text, start, end))) {
                break;
            }
            target.append(text, start, end);
        }
        return row;
    }

    private int appendFloating(int first, boolean single, DoubleVector target) {
        int shift = target.extend(lines.chunkSize() - first) - first;
        double[] values = target.values();
        int row = first;
        for (int count = lines.chunkSize(); row < count; row++) {
            double value = numbers.toFloating(row, single);
            // Only its text tells whether a zero has a sign.
            if (Double.isNaN(value) || value == 0) {
                break;
            }
            values[shift + row] = value;
        }
        target.truncate(shift + row);
        return row;
    }

    private int appendExact(int first, ColumnType type, NumberCells range, NumberVector target) {
        long[] values = numbers.values();
        short[] scales = numbers.scales();
        int row = first;
        for (int count = lines.chunkSize(); row < count; row++) {
            // A scale below 0 comes from an exponent, which an integer may not have.
            if (scales[row] < 0 || !range.fitsByRaising(values[row], scales[row])) {
                break;
            }
            values[row] = Decimals.raise(values[row], type.scale() - scales[row]);
        }
        int at = target.extend(row - first, type.scale());
        System.arraycopy(values, first, target.unscaled(), at, row - first);
        return row;
    }

    private boolean appendOther(int row, Column column) {
        byte[] text = lines.text();
        int mark = lines.firstMarks()[row] + column.position();
        int quotes = text[lines.marks()[mark] + 1] == QUOTE ? 1 : 0;
        int start = lines.marks()[mark] + 1 + quotes;
        int end = lines.marks()[mark + 1] - quotes;
        if ((start == end && quotes == 0) || isNullValue(start, end)) {
            column.target().appendNull();
            return true;
        }
        if (column.type().equals(ColumnType.DOUBLE) && start < end && Character.isDigit(text[end - 1])) {
            try {
                ((DoubleVector) column.target()).append(JavaDoubleParser.parseDouble(text, start, end - start));
                return true;
            } catch (NumberFormatException notOne) {
                return false;
            }
        }
        return column.others().test(new String(text, start, end - start, UTF_8));
    }

    private boolean isNullValue(int from, int to) {
        return to - from == nullValue.length && Arrays.equals(lines.text(), from, to, nullValue, 0, nullValue.length);
    }

    public long bytes() {
        return lines.bytes();
    }

    @Override
    public void close() throws IOException {
        lines.close();
    }
}
