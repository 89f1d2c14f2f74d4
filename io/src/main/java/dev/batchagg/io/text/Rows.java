package dev.batchagg.io.text;

import dev.batchagg.io.cell.Utf8;
import dev.batchagg.io.decode.Window;
import dev.batchagg.io.format.DirtyRows;
import dev.batchagg.io.format.ReadOptions;
import dev.batchagg.io.format.Removal;
import dev.batchagg.io.format.RowPlace;
import java.io.IOException;
import java.util.Arrays;

/**
 * Finds a batch's rows, and the bounds of their cells. A batch comes in chunks, and only the latest has bounds. A cell
 * that a row lacks ends before it starts.
 */
final class Rows implements CellGrid {
    private static final int MOST_FOOTNOTES = 20;

    private final Window window;
    private final TextLayout layout;
    private final Dialect dialect;
    private final boolean allowsShortRows;
    private final int width;
    private final int chunkRows;
    private final BlockScanner scanner;
    private final RecordSplitter splitter;
    private final RowTest rowTest;
    private final Cell cell;
    private final CellBounds bounds;
    private final LineCount lines;
    private final DirtyRows dirty = new DirtyRows();
    private int[] firstMarks = {};
    private int[] starts = {};
    private int position;
    private int batchStart;
    private int count;
    private int chunkStart;
    private boolean mayHaveTotals;
    // How many bytes a scan may cover. It shrinks when a scan was wasted, so that many wasted ones cost little.
    private int reach;
    private long stop = Long.MAX_VALUE;

    /** The rows from a record that starts at the window's first byte. */
    Rows(Window window, TextLayout layout, ReadOptions.Text options, long linesAbove) {
        lines = new LineCount(window, linesAbove);
        this.window = window;
        this.layout = layout;
        dialect = layout.dialect();
        bounds = new CellBounds(window, layout);
        allowsShortRows = options.allowShortRows();
        width = layout.width();
        chunkRows = CellGrid.chunkRows(width);
        reach = window.limits().lineBytes();
        scanner = new BlockScanner(dialect, /* isStrict= */ false);
        splitter = new RecordSplitter(window, dialect);
        rowTest = new RowTest(layout);
        cell = new Cell(dialect);
    }

    /** Goes on from the record that starts at this index of the window. */
    void moveTo(int index) {
        position = index;
        lines.startAt(index);
    }

    /** Leaves out the records that start at this offset of the text or later. */
    void stopAt(long offset) {
        stop = offset;
    }

    void nextBatch() throws IOException {
        discard();
        count = 0;
        chunkStart = 0;
        dirty.clear();
    }

    /** Adds a chunk to the batch, unless it has this many rows or bytes or nothing is left, and says whether it did. */
    boolean nextChunk(int batchRows, int batchBytes) throws IOException {
        chunkStart = count;
        mayHaveTotals = false;
        bounds.clear();
        int goal = Math.min(batchRows, count + chunkRows);
        while (count < goal && window.offset(position) < stop && window.has(position)) {
            if (count == 0) {
                // A long run of blank lines must not pile up.
                bounds.clear();
                discard();
            } else if (position - batchStart >= batchBytes || bounds.count() > MOST_CHUNK_CELLS) {
                break;
            }
            if (dialect.isComment(window, position)) {
                lines.recount();
                position = passComment(position);
            } else if (!dialect.hasOneByteDelimiter() || !takeScanned(goal)) {
                lines.recount();
                takeRecord(position);
                position = splitter.next();
            }
        }
        return count > chunkStart;
    }

    private void discard() throws IOException {
        lines.passTo(position);
        position = window.discard(position);
        lines.startAt(position);
        batchStart = position;
    }

    private boolean takeScanned(int goal) throws IOException {
        // Room for a row or two, so that a scan seldom ends before its first line does.
        window.has(position + window.limits().readBytes() / 4 + 16 * width);
        int available = Math.min(window.limit() - position, reach);
        reach = Math.min(2 * reach, window.limits().lineBytes());
        int first = bounds.count();
        int enough = first + 1 + Math.min((goal - count) * width + 2, available);
        int[] marks = bounds.reserve(enough + BlockScanner.BLOCK);
        marks[first] = position - 1;
        int found = scanner.scan(window.bytes(), position, position + available, marks, first + 1, enough);
        if (dialect.hasComments()) {
            lines.recount();
        }
        if (found > 0) {
            bounds.keepUpTo(scanner.lineEnds()[found - 1] + 1);
            reserveRows(Math.min(found, goal - count));
            takeLines(first, found, goal);
        }
        return found > 0;
    }

    private void takeLines(int firstMark, int found, int goal) throws IOException {
        // A longer array may replace this one below, but the scanned marks stay as they are.
        int[] marks = bounds.marks();
        int[] lineEnds = scanner.lineEnds();
        long stopIndex = stop - window.offset(0);
        boolean hasComments = dialect.hasComments();
        int first = firstMark;
        int start = position;
        int passed = 0;
        boolean allPlain = true;
        for (int line = 0; line < found && count < goal && start < stopIndex; line++) {
            int last = lineEnds[line];
            int end = marks[last];
            if (hasComments && dialect.isComment(window, start)) {
                int next = passComment(start);
                if (next != end + 1) {
                    // The scanner took a quote in the comment for the start of a cell.
                    reach = Math.min(reach, BlockScanner.BLOCK);
                    start = next;
                    break;
                }
            } else if (last - first == width
                    || (last - first == width + 1 && layout.endsInDelimiter() && marks[last - 1] + 1 == end)) {
                boolean isPlain = rowTest.endsAsOnlyRowsDo(window.bytes(), start, marks[first + 1]);
                allPlain &= isPlain;
                if (isPlain
                        || rowTest.startsAsOnlyRowsDo(window.bytes(), start, marks[first + 1])
                        || isRow(start, first, width)) {
                    addRow(start, first);
                }
            } else if (end > start) {
                takeRecord(start);
            }
            passed += window.endsLineAlone(end) ? 1 : 0;
            first = last;
            start = end + 1;
        }
        lines.add(passed + scanner.quotedLineEnds(window.bytes(), start));
        mayHaveTotals |= !allPlain;
        position = start;
    }

    /** Returns where the next record starts. If the header looks like a comment, so does a further one. */
    private int passComment(int start) throws IOException {
        int end = window.lineEnd(start);
        if (layout.headerLine().startsWithHash()
                && splitter.split(Utf8.trimStart(window.bytes(), window.afterByteOrderMark(start) + 1, end))
                && splitter.fields() == width) {
            bounds.stage(splitter, width);
            isRow(start, bounds.count(), width);
        }
        return Math.min(end + 1, window.limit());
    }

    private void takeRecord(int start) throws IOException {
        mayHaveTotals = true;
        boolean whole = splitter.split(start);
        if (splitter.isBlank()) {
            return;
        }
        if (whole && dialect.doubtsQuotes() && StrayQuotes.mayJoinRows(window, start, splitter.end(), layout)) {
            throw TextErrors.strayQuotes(place(start).toString());
        }
        int fields = layout.endsInDelimiter() && splitter.endsInDelimiterAfter(width) ? width : splitter.fields();
        bounds.stage(splitter, Math.min(fields, width));
        boolean mayBeHeader =
                fields == width || (fields == width - 1 && layout.headerLine().lacksFirstName());
        if (whole && mayBeHeader && !isRow(start, bounds.count(), fields)) {
            return;
        }
        if (!whole || fields > width || (fields < width && !allowsShortRows)) {
            dirty.mark(count, whole ? Removal.FIELD_COUNT : Removal.QUOTING, DirtyRows.NO_COLUMN);
            fields = 0;
        }
        reserveRows(1);
        addRow(start, bounds.keep(fields));
    }

    /** Throws at a header in another order. */
    private boolean isRow(int start, int firstMark, int fields) throws IOException {
        RowTest.Kind kind = rowTest.judge(text(), marks(), firstMark, fields);
        if (kind == RowTest.Kind.REORDERED_HEADER) {
            throw TextErrors.reorderedHeader(
                    place(start).toString(), layout.headerLine().number());
        }
        return kind == RowTest.Kind.ROW;
    }

    private void addRow(int start, int firstMark) {
        firstMarks[count - chunkStart] = firstMark;
        starts[count++] = start;
    }

    private void reserveRows(int more) {
        if (count + more > starts.length) {
            starts = Arrays.copyOf(starts, 2 * (count + more));
            firstMarks = Arrays.copyOf(firstMarks, Math.min(starts.length, chunkRows));
        }
    }

    /** The rows in the batch so far. */
    int count() {
        return count;
    }

    /** The batch's row that the chunk starts with. */
    int chunkStart() {
        return chunkStart;
    }

    @Override
    public int chunkSize() {
        return count - chunkStart;
    }

    /** False if no first cell of the chunk ends as the word for a total does. */
    boolean mayHaveTotals() {
        return mayHaveTotals;
    }

    @Override
    public byte[] text() {
        return bounds.text();
    }

    @Override
    public int[] marks() {
        return bounds.marks();
    }

    @Override
    public int[] firstMarks() {
        return firstMarks;
    }

    /** A cell by its row in the chunk. It holds until the next call. */
    Cell cell(int row, int column) {
        int mark = firstMarks[row] + column;
        return cell.read(text(), marks()[mark] + 1, marks()[mark + 1]);
    }

    /** The index in the window at which a row of the batch starts. */
    int start(int row) {
        return starts[row];
    }

    /** Where in the text a row of the batch starts. */
    long offset(int row) {
        return window.offset(starts[row]);
    }

    /** Where the record is that starts at an index within the batch. */
    RowPlace place(int index) throws IOException {
        return new RowPlace(window.stream().file().name(), window.offset(index), lines.lineAt(index));
    }

    /** The lines before the batch. */
    long linesPassed() {
        return lines.passed();
    }

    /** Where in the text the next record starts. */
    long offset() {
        return window.offset(position);
    }

    /** Whether anything but blank lines and comments follows the batch, within the stop or past it. */
    boolean hasMoreText() throws IOException {
        for (int line = position; window.has(line); line = window.nextLine(window.lineEnd(line))) {
            if (!dialect.isBlankOrComment(window, line)) {
                return true;
            }
        }
        return false;
    }

    /** Whether only a few footnotes follow a row of the batch: lines with nothing past their first cell. */
    boolean isLast(int row) throws IOException {
        splitter.split(starts[row]);
        int notes = 0;
        for (int line = splitter.next(); window.has(line); line = window.nextLine(window.lineEnd(line))) {
            if (!dialect.isBlankOrComment(window, line) && (++notes > MOST_FOOTNOTES || !isFootnote(line))) {
                return false;
            }
        }
        return true;
    }

    private boolean isFootnote(int line) throws IOException {
        boolean isNote = width > 1 && splitter.split(line);
        for (int field = 1; isNote && field < splitter.keptFields(); field++) {
            isNote = splitter.cell(field).isEmpty();
        }
        return isNote;
    }

    DirtyRows dirty() {
        return dirty;
    }

    long bytes() {
        return window.bytes().length
                + bounds.bytes()
                + 4L * (firstMarks.length + starts.length + scanner.lineEnds().length)
                + splitter.bytes();
    }
}
