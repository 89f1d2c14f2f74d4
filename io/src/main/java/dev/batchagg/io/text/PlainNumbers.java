package dev.batchagg.io.text;

import dev.batchagg.column.Decimals;
import dev.batchagg.column.Words;
import java.util.Arrays;

/**
 * Reads a column's cells that are digits with at most a minus sign, a decimal mark, an exponent and quotes, eight digits at a time.
 * It holds their values until the next column.
 */
final class PlainNumbers {
    /** The scale of a cell of any other form, or of one that a long may not hold. */
    static final short OTHER = Short.MIN_VALUE;

    private static final long ZEROS = 0x3030303030303030L;
    /** Adding this to a byte from 10 up reaches its high bit. */
    private static final long ABOVE_NINE = 0x7676767676767676L;

    private static final long HIGH_BITS = 0x8080808080808080L;
    private static final long LOWER_CASE = 0x20202020L;
    private static final long EIGHT_DIGITS = 100_000_000;
    private static final int MOST_DIGITS = 3 * Long.BYTES;

    /** Whole numbers below these, and powers of ten up to these, are exact, so one division rounds their quotient. */
    private static final long EXACT_DOUBLES = 1L << 53;

    private static final long EXACT_FLOATS = 1L << 24;
    private static final int EXACT_FLOAT_SCALE = 10;

    /** With at most so many digits before it, a number is then well within a double's range. */
    private static final int LARGEST_EXPONENT = 250;

    private final int quote;
    private final int mark;
    private long[] values = {};
    private short[] scales = {};

    PlainNumbers(int quote, char mark) {
        this.quote = quote;
        this.mark = mark;
    }

    long[] values() {
        return values;
    }

    short[] scales() {
        return scales;
    }

    /** The double or float nearest to a cell that was read, or NaN where one division does not give it. */
    double toFloating(int row, boolean single) {
        long value = values[row];
        int scale = scales[row];
        if (scale < 0 || scale > (single ? EXACT_FLOAT_SCALE : Decimals.LONG_DIGITS)) {
            return Double.NaN;
        }
        if (single) {
            return Math.abs(value) < EXACT_FLOATS ? (float) value / (float) Decimals.powerOfTen(scale) : Double.NaN;
        }
        return Math.abs(value) < EXACT_DOUBLES ? (double) value / (double) Decimals.powerOfTen(scale) : Double.NaN;
    }

    /** Reads the chunk's cells of a column, and returns the scale that they all have, or else {@link #OTHER}. */
    int read(CellGrid rows, int column) {
        int count = rows.chunkSize();
        if (values.length < count) {
            values = new long[2 * count];
            scales = new short[2 * count];
        }
        int scale = readCell(rows, 0, column);
        if (scale == 0 && readWhole(rows, column)) {
            Arrays.fill(scales, 0, count, (short) 0);
            return scale;
        }
        if (scale < Long.BYTES && Math.abs(values[0]) < EIGHT_DIGITS) {
            readShort(rows, column);
        } else {
            Arrays.fill(scales, 0, count, OTHER);
        }

        int differences = 0;
        for (int row = 0; row < count; row++) {
            differences |= scale ^ (scales[row] == OTHER ? readCell(rows, row, column) : scales[row]);
        }
        return differences == 0 ? scale : OTHER;
    }

    /** Reads the cells if all are one to eight bare digits, and says whether they are. */
    private boolean readWhole(CellGrid rows, int column) {
        byte[] text = rows.text();
        int[] marks = rows.marks();
        int[] firstMarks = rows.firstMarks();
        long[] target = values;
        int count = rows.chunkSize();
        for (int row = 0; row < count; row++) {
            int at = firstMarks[row] + column;
            int start = marks[at] + 1;
            int length = marks[at + 1] - start;
            long word = lastBytes(text, start, length);
            if ((nonDigits(word) | (length - 1) >>> 3) != 0) {
                return false;
            }
            target[row] = value(word);
        }
        return true;
    }

    /** Reads the cells of up to eight digits without a branch on their form, so the processor works on several at once. */
    private void readShort(CellGrid rows, int column) {
        byte[] text = rows.text();
        int[] marks = rows.marks();
        int[] firstMarks = rows.firstMarks();
        long[] target = values;
        short[] targetScales = scales;
        int count = rows.chunkSize();
        for (int row = 0; row < count; row++) {
            int at = firstMarks[row] + column;
            int start = marks[at] + 1;
            int length = marks[at + 1] - start;
            long word = Words.longAt(text, start);
            if ((byte) word == quote) {
                word = Words.longAt(text, ++start);
                length -= 2;
            }
            // A minus sign is read as a leading zero.
            long negative = (((word ^ '-') & 0xFF) - 1) >> 63;
            word ^= ZEROS ^ (negative & ('-' ^ '0'));
            int point = Long.numberOfTrailingZeros(nonDigits(word)) >> 3;
            int hasMark = (point - length) >> 31;
            int digits = length + hasMark;
            int scale = (digits - point) & hasMark;
            long whole = word << (-Byte.SIZE * digits);
            long fraction = ~(-1L >>> (Byte.SIZE * scale));
            word = whole ^ ((whole ^ lastBytes(text, start + 1, digits)) & fraction);
            target[row] = (value(word) ^ negative) - negative;
            // The mark must be ours and have digits on both sides.
            int wrong = (((text[start + point] ^ mark) | (scale - 1) >> 31) & hasMark)
                    | (Math.min(point, digits) + (int) negative - 1) >> 31
                    | (digits - 1) >> 3;
            targetScales[row] = (wrong | nonDigits(word)) == 0 ? (short) scale : OTHER;
        }
    }

    private int readCell(CellGrid rows, int row, int column) {
        int at = rows.firstMarks()[row] + column;
        byte[] text = rows.text();
        int start = rows.marks()[at] + 1;
        int end = rows.marks()[at + 1];
        if (text[start] == quote) {
            start++;
            end--;
        }
        int letter = end - start > Integer.BYTES ? exponentAt(text, end) : end;
        int scale = letter < end ? parseScientific(text, start, letter, end, row) : parse(text, start, end, row);
        scales[row] = (short) scale;
        return scale;
    }

    /** Where an {@code e} or an {@code E} is among the four bytes before a cell's last, or else its end. */
    private static int exponentAt(byte[] text, int end) {
        int from = end - 1 - Integer.BYTES;
        int before = BlockScanner.bytesBefore((Words.intAt(text, from) & 0xFFFF_FFFFL) | LOWER_CASE, 'e');
        return before < Integer.BYTES ? from + before : end;
    }

    private int parseScientific(byte[] text, int start, int letter, int end, int row) {
        int sign = text[letter + 1];
        int from = letter + (sign == '-' || sign == '+' ? 2 : 1);
        long exponent = from < end ? digits(text, from, end) : -1;
        int scale = parse(text, start, letter, row);
        if (scale == OTHER || exponent < 0 || exponent > LARGEST_EXPONENT || values[row] == 0) {
            return OTHER;
        }
        scale += (int) (sign == '-' ? exponent : -exponent);
        // A scale of 0 stands for plain digits.
        return scale == 0 ? OTHER : scale;
    }

    private int parse(byte[] text, int from, int end, int row) {
        int start = from;
        int initial = text[start];
        // 1 for a minus sign, without a branch, since signs seldom follow a pattern.
        int negative = (((initial ^ '-') & 0xFF) - 1) >>> 31;
        start += negative;
        int point = start + (Long.numberOfTrailingZeros(nonDigits(Words.longAt(text, start) ^ ZEROS)) >> 3);
        if (point == start + Long.BYTES) {
            point += Long.numberOfTrailingZeros(nonDigits(Words.longAt(text, point) ^ ZEROS)) >> 3;
            point = text[point] == mark ? point : end;
        }
        point = Math.min(point, end);
        long value = point <= start ? -1 : digits(text, start, point);
        int scale = Math.max(0, end - point - 1);
        if (point < end) {
            long fraction = scale == 0 || text[point] != mark ? -1 : digits(text, point + 1, end);
            if ((value | fraction) < 0 || (value != 0 && point - start + scale > Decimals.LONG_DIGITS)) {
                return OTHER;
            }
            value = Decimals.raise(value, scale) + fraction;
        }
        values[row] = (value ^ -negative) + negative;
        return value < 0 ? OTHER : scale;
    }

    /** The value of one or more digits, or -1 if they are not all digits or more than 18 are significant. */
    private static long digits(byte[] text, int from, int to) {
        int leading = ((to - from - 1) & 7) + 1;
        long word = lastBytes(text, from, leading);
        long others = nonDigits(word);
        long value = value(word);
        for (int at = from + leading; at < to; at += Long.BYTES) {
            if (value >= Decimals.powerOfTen(Decimals.LONG_DIGITS - Long.BYTES) || to - from > MOST_DIGITS) {
                return -1;
            }
            word = Words.longAt(text, at) ^ ZEROS;
            others |= nonDigits(word);
            value = value * EIGHT_DIGITS + value(word);
        }
        return others == 0 ? value : -1;
    }

    /** From one to eight characters as the last digits of a word, with zeros before them. */
    private static long lastBytes(byte[] text, int from, int length) {
        return (Words.longAt(text, from) ^ ZEROS) << (-Byte.SIZE * length);
    }

    /** The high bit of each byte that is no digit. A carry can only add to the flags after the first. */
    private static long nonDigits(long word) {
        return ((word + ABOVE_NINE) | word) & HIGH_BITS;
    }

    /** Joins eight digits into pairs, then fours, then one number. */
    private static long value(long word) {
        long pairs = (word * 10 + (word >>> 8)) & 0x00FF00FF00FF00FFL;
        long fours = ((pairs * (1 + (100L << 16))) >>> 16) & 0x0000FFFF0000FFFFL;
        return (fours * (1 + (10_000L << 32))) >>> 32;
    }
}
