package dev.batchagg.io.text;

/**
 * The bounds of the cells of some rows, few enough to stay in the processor's cache while each column in turn is converted.
 *
 * <p>Cell {@code c} of row {@code r} lies between {@code marks()[firstMarks()[r] + c]} and the mark after it, both left out.
 */
interface CellGrid {
    /** With the text that they stand for, about 200 KiB. */
    int CHUNK_CELLS = 1 << 14;
    /** Enough rows of a wide file to spread the cost of turning to another column. */
    int WIDE_CHUNK_ROWS = 64;
    /** Keeps the bounds of the widest files to a few MiB. */
    int MOST_CHUNK_CELLS = 1 << 19;

    /** How many rows of this many cells to take at a time. */
    static int chunkRows(int width) {
        return Math.min(Math.max(CHUNK_CELLS / (width + 1), WIDE_CHUNK_ROWS), MOST_CHUNK_CELLS / (width + 1));
    }

    int chunkSize();

    /** What the marks point into. Whole words can be read past its cells. */
    byte[] text();

    int[] marks();

    int[] firstMarks();
}
