package dev.batchagg.io.text;

import dev.batchagg.io.decode.Window;
import dev.batchagg.io.format.InputFile;
import java.io.Closeable;
import java.io.IOException;
import java.util.Arrays;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataInputStream;

/**
 * The lines of a file that any reader of CSV divides in the same way, up to the first that is not one: each has the right
 * number of cells, and quotes only around whole cells that hold no quote, escape or control character. Empty lines are
 * passed over.
 */
final class PlainLines implements CellGrid, Closeable {
    /** A line may take half of the buffer, which otherwise stays in the processor's cache. */
    private static final int LEAST_BUFFER_BYTES = 256 << 10;

    private static final int BUFFER_BYTES_FOR_EACH_COLUMN = 512;

    private static final byte[] BYTE_ORDER_MARK = {(byte) 0xEF, (byte) 0xBB, (byte) 0xBF};

    private final FSDataInputStream in;
    private final long fileLength;
    private final BlockScanner scanner;
    private final int width;
    private final int capacity;
    private final byte[] text;
    private final int[] marks;
    private final int[] firstMarks;
    private long base;
    private int position;
    private int limit;
    private int count;
    private boolean isStopped;
    private boolean anyRow;

    PlainLines(InputFile file, Dialect dialect, int width, Configuration hadoop) throws IOException {
        this.width = width;
        fileLength = file.length();
        scanner = new BlockScanner(dialect, /* isStrict= */ true);
        capacity = (int)
                Math.min(Math.max(LEAST_BUFFER_BYTES, (long) BUFFER_BYTES_FOR_EACH_COLUMN * width), 2 * fileLength + 2);
        text = new byte[capacity + BlockScanner.BLOCK + Window.PADDING];
        firstMarks = new int[CellGrid.chunkRows(width)];
        marks = new int[firstMarks.length * (width + 1) + 2 * BlockScanner.BLOCK];
        in = file.open(hadoop);
    }

    /** Goes to the first line that starts after this offset. For -1 that is the file's first. */
    void moveAfter(long offset) throws IOException {
        base = Math.max(0, offset);
        position = 0;
        limit = 0;
        isStopped = false;
        fill();
        while (offset >= 0 && !Window.endsLine(text[position++])) {
            fill();
        }
    }

    /** Passes over the file's first line, and says whether it was plain and not empty. */
    boolean skipHeader() throws IOException {
        position += hasByteOrderMark(position) ? BYTE_ORDER_MARK.length : 0;
        boolean isPlain = nextChunk(1, offset() + 1) && count == 1;
        anyRow = false;
        return isPlain;
    }

    private boolean hasByteOrderMark(int at) {
        return text[at] == BYTE_ORDER_MARK[0]
                && Arrays.equals(text, at, at + BYTE_ORDER_MARK.length, BYTE_ORDER_MARK, 0, BYTE_ORDER_MARK.length);
    }

    /** Where the next line starts. */
    long offset() {
        return base + position;
    }

    /** Whether the next line is not plain. */
    boolean isStopped() {
        return isStopped;
    }

    /** Takes up to this many lines, of those that start before an offset, and says whether any are left to try. */
    boolean nextChunk(int most, long before) throws IOException {
        count = 0;
        long end = Math.min(before, fileLength);
        if (isStopped || offset() >= end) {
            return false;
        }
        fill();
        int wanted = Math.min(most, firstMarks.length);
        marks[0] = position - 1;
        int scanned = base + limit < fileLength ? limit : limit + BlockScanner.BLOCK;
        int found = scanner.scan(text, position, scanned, marks, 1, wanted * width + 2);
        int[] lineEnds = scanner.lineEnds();
        isStopped = found == 0;
        for (int line = 0, first = 0; line < found && count < wanted && offset() < end; first = lineEnds[line++]) {
            int lineEnd = marks[lineEnds[line]];
            if (lineEnd > position) {
                isStopped = lineEnds[line] - first != width || isDoubtful(position, lineEnd);
                if (isStopped) {
                    break;
                }
                firstMarks[count++] = first;
                anyRow = true;
            }
            position = lineEnd + 1;
        }
        return true;
    }

    /** Readers differ on whether a line of spaces, or one that looks like a comment, is a row. Some drop their first row's byte-order mark. */
    private boolean isDoubtful(int from, int to) {
        int at = from;
        while (at < to && (text[at] & 0xFF) <= ' ') {
            at++;
        }
        return at == to || text[at] == Dialect.HASH || (!anyRow && hasByteOrderMark(from));
    }

    /** Takes back a row of the chunk, as one that is not plain, and those after it. */
    void stopAt(int row) {
        position = marks[firstMarks[row]] + 1;
        count = row;
        isStopped = true;
    }

    /** Line ends follow the file's last byte, since the scanner takes only whole blocks. */
    private void fill() throws IOException {
        if (limit - position > capacity / 2) {
            return;
        }
        System.arraycopy(text, position, text, 0, limit - position);
        base += position;
        limit -= position;
        position = 0;
        int more = (int) Math.min(capacity - limit, fileLength - base - limit);
        in.readFully(base + limit, text, limit, more);
        limit += more;
        Arrays.fill(text, limit, limit + BlockScanner.BLOCK, (byte) '\n');
    }

    @Override
    public int chunkSize() {
        return count;
    }

    @Override
    public byte[] text() {
        return text;
    }

    @Override
    public int[] marks() {
        return marks;
    }

    @Override
    public int[] firstMarks() {
        return firstMarks;
    }

    long bytes() {
        return text.length + 4L * marks.length;
    }

    @Override
    public void close() throws IOException {
        in.close();
    }
}
