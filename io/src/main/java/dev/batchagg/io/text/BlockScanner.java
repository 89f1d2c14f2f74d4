package dev.batchagg.io.text;

import dev.batchagg.column.Words;
import dev.batchagg.io.decode.Window;
import java.util.Arrays;

/**
 * Finds the delimiters and line ends of well-formed records, 64 bytes at a time, with one bit for each byte. It follows
 * Langdale and Lemire, "Parsing Gigabytes of JSON per Second" (2019), with 64-bit words in place of vectors.
 *
 * <p>It stops before anything unusual: a quote that neither starts nor ends a field, an escape, a control character,
 * or a delimiter between quotes that are in doubt. It knows only delimiters of one byte, and nothing of comments.
 */
final class BlockScanner {
    static final int BLOCK = 64;

    private static final long ONES = 0x0101010101010101L;
    private static final long LOW_BITS = 0x7F * ONES;
    private static final long HIGH_BITS = ~LOW_BITS;
    /** Adding this to a byte's low bits reaches its high bit unless the byte is a CR or less. */
    private static final long ABOVE_CR = (0x7F - '\r') * ONES;

    private final Dialect dialect;
    private final boolean isStrict;
    private int[] lineEnds = new int[2 * BLOCK];
    private int lines;
    private long delimiters;
    private long controls;
    private boolean anyQuote;
    private int[] quotedControls = new int[0];
    private int quotedControlCount;
    // What the last byte of the block before was: all ones inside quotes, 1 before a field, 1 after a closing quote.
    private long inside;
    private long beforeField;
    private long afterClosing;
    private long unusual;

    /** @param isStrict whether it also stops before a doubled quote, and before a control character between quotes */
    BlockScanner(Dialect dialect, boolean isStrict) {
        this.dialect = dialect;
        this.isStrict = isStrict;
    }

    /**
     * Scans the whole blocks from a record's start, until {@code marks} is filled up to {@code enough}.
     *
     * @param marks takes the index of each delimiter and line end outside quotes, from {@code first} on. It must have
     *     room for a block more than enough.
     * @return the number of whole lines found
     */
    int scan(byte[] bytes, int from, int to, int[] marks, int first, int enough) {
        lines = 0;
        quotedControlCount = 0;
        inside = 0;
        beforeField = 1;
        afterClosing = 0;
        unusual = 0;
        int count = first;
        for (int at = from; at + BLOCK <= to && count < enough && unusual == 0; at += BLOCK) {
            classify(bytes, at);
            long separators = delimiters | controls;
            if (anyQuote || (inside | afterClosing) != 0 || dialect.escape() != Dialect.NONE) {
                separators = outsideQuotes(bytes, at, separators);
            }
            beforeField = separators >>> 63;
            addLines(bytes, at, separators, count);
            count = addMarks(at, separators, marks, count);
        }
        return lines;
    }

    /** How many lines end inside quotes, from the last scan's start up to an index. */
    int quotedLineEnds(byte[] bytes, int before) {
        int count = 0;
        for (int i = 0; i < quotedControlCount && quotedControls[i] < before; i++) {
            int at = quotedControls[i];
            count += bytes[at] == '\n' || (bytes[at] == '\r' && bytes[at + 1] != '\n') ? 1 : 0;
        }
        return count;
    }

    /** For each line found, where its line end is in the marks. */
    int[] lineEnds() {
        return lineEnds;
    }

    private void classify(byte[] bytes, int at) {
        long delimiter = dialect.delimiter() * ONES;
        long quote = (dialect.quote() & 0x7F) * ONES;
        long notDelimiters = 0;
        long notControls = 0;
        long noQuote = -1;
        for (int index = 0; index < Long.BYTES; index++) {
            long word = Words.longAt(bytes, at + Long.BYTES * index);
            long low = word & LOW_BITS;
            notDelimiters = notDelimiters >>> 1 | ((((low ^ delimiter) + LOW_BITS) | word) & HIGH_BITS);
            notControls = notControls >>> 1 | (((low + ABOVE_CR) | word) & HIGH_BITS);
            noQuote &= (low ^ quote) + LOW_BITS;
        }
        delimiters = transpose(~notDelimiters);
        controls = transpose(~notControls);
        anyQuote = (~noQuote & HIGH_BITS) != 0;
    }

    private long outsideQuotes(byte[] bytes, int at, long candidates) {
        long quotes = find(bytes, at, dialect.quote());
        long quoted = quotes;
        for (int shift = 1; shift < Long.SIZE; shift <<= 1) {
            quoted ^= quoted << shift;
        }
        quoted ^= inside;
        long separators = candidates & ~quoted;
        if (quotedControlCount + BLOCK > quotedControls.length) {
            quotedControls = Arrays.copyOf(quotedControls, 2 * (quotedControlCount + BLOCK));
        }
        for (long rest = controls & quoted; rest != 0; rest &= rest - 1) {
            quotedControls[quotedControlCount++] = at + Long.numberOfTrailingZeros(rest);
        }
        long opening = quotes & quoted;
        long closing = quotes & ~quoted;
        long afterQuote = closing << 1 | afterClosing;
        unusual = (opening & ~(separators << 1 | beforeField | afterQuote))
                | (afterQuote & ~(separators | opening))
                | find(bytes, at, dialect.escape())
                | (isStrict ? (opening & afterQuote) | (controls & quoted) : 0)
                | (dialect.doubtsQuotes() ? delimiters & quoted : 0);
        inside = quoted >> 63;
        afterClosing = closing >>> 63;
        return separators & (Long.lowestOneBit(unusual) - 1);
    }

    private static long find(byte[] bytes, int at, int character) {
        if (character == Dialect.NONE) {
            return 0;
        }
        long others = 0;
        for (int index = 0; index < Long.BYTES; index++) {
            others = others >>> 1 | differing(Words.longAt(bytes, at + Long.BYTES * index), character);
        }
        return transpose(~others);
    }

    /** The high bit of each byte that is not this character. No carry passes from one byte to the next. */
    static long differing(long word, int character) {
        return ((((word & LOW_BITS) ^ (character * ONES)) + LOW_BITS) | word) & HIGH_BITS;
    }

    /** How many of a word's bytes come before this character: all eight if none is it. */
    static int bytesBefore(long word, int character) {
        return Long.numberOfTrailingZeros(~differing(word, character) & HIGH_BITS) >> 3;
    }

    /** Swaps the rows and columns of eight bytes, which puts the words' flags in the order of the text. */
    private static long transpose(long matrix) {
        long bits = matrix;
        long swap = (bits ^ (bits >>> 7)) & 0x00AA00AA00AA00AAL;
        bits ^= swap ^ (swap << 7);
        swap = (bits ^ (bits >>> 14)) & 0x0000CCCC0000CCCCL;
        bits ^= swap ^ (swap << 14);
        swap = (bits ^ (bits >>> 28)) & 0x00000000F0F0F0F0L;
        return bits ^ swap ^ (swap << 28);
    }

    private void addLines(byte[] bytes, int at, long separators, int count) {
        if (lines + BLOCK > lineEnds.length) {
            lineEnds = Arrays.copyOf(lineEnds, 2 * lineEnds.length);
        }
        for (long rest = separators & ~delimiters; rest != 0; rest &= rest - 1) {
            if (!Window.endsLine(bytes[at + Long.numberOfTrailingZeros(rest)])) {
                unusual = rest;
                return;
            }
            lineEnds[lines++] = count + Long.bitCount(separators & (rest - 1) & ~rest);
        }
    }

    /** Writes four marks at a time, past the last if need be, since a branch for each would be mispredicted. */
    private static int addMarks(int at, long separators, int[] marks, int count) {
        int next = count;
        for (long rest = separators; rest != 0; next += 4) {
            marks[next] = at + Long.numberOfTrailingZeros(rest);
            rest &= rest - 1;
            marks[next + 1] = at + Long.numberOfTrailingZeros(rest);
            rest &= rest - 1;
            marks[next + 2] = at + Long.numberOfTrailingZeros(rest);
            rest &= rest - 1;
            marks[next + 3] = at + Long.numberOfTrailingZeros(rest);
            rest &= rest - 1;
        }
        return count + Long.bitCount(separators);
    }
}
