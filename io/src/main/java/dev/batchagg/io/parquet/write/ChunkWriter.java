package dev.batchagg.io.parquet.write;

import static java.util.Objects.requireNonNull;

import dev.batchagg.column.ColumnType;
import dev.batchagg.column.ListVector;
import dev.batchagg.column.Vector;
import dev.batchagg.io.parquet.meta.ByteBuilder;
import dev.batchagg.io.parquet.write.PageEncoder.Page;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import org.apache.parquet.format.DataPageHeader;
import org.apache.parquet.format.DictionaryPageHeader;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.PageType;
import org.jspecify.annotations.Nullable;

/** One column of the row group that is being written. It holds its pages, or spills them, until the row group is complete. */
final class ChunkWriter {
    /** The heap of an empty one. */
    static final int OVERHEAD_BYTES = 400;

    /** Enough rows to tell whether a dictionary pays, and few enough to compress in the processor's cache. */
    private static final int PAGE_LEVELS = 1 << 16;

    private static final int MAX_PAGE_BYTES = 1 << 20;

    /** Numbers gain little from a dictionary that is too large for the cache. */
    private static final int NUMBER_DICTIONARY_BYTES = 1 << 16;

    /** As in Spark's files. With its table, a larger one is slower than compressing the text. */
    private static final int TEXT_DICTIONARY_BYTES = 1 << 20;

    // The definition levels of a list. That of a null is 0.
    private static final int EMPTY_LIST = 1;
    private static final int NULL_ELEMENT = 2;
    private static final int ELEMENT = 3;

    private final ColumnType type;
    private final Shared shared;
    private final PageValues values;
    private final LevelWriter definitions;
    private final @Nullable LevelWriter repetitions;
    private final Extremes extremes = new Extremes();
    private final List<byte[]> pages = new ArrayList<>();
    private long pageBytes;
    private long storedBytes;
    private long uncompressedBytes;
    private int pageLevels;
    private long levels;
    private long present;

    /** What the columns of a file take turns to use. */
    static final class Shared {
        private final CellEncoder cells = new CellEncoder();
        private final PageEncoder pages;
        private final long columnBytes;
        private int[] definitions = new int[0];
        private int[] repetitions = new int[0];

        /** Each column's open page and dictionary should keep to a part of {@code columnBytes}. */
        Shared(PageEncoder pages, long columnBytes) {
            this.pages = pages;
            this.columnBytes = columnBytes;
        }

        private void reserve(int count) {
            if (definitions.length < count) {
                definitions = new int[count];
                repetitions = new int[count];
            }
        }
    }

    ChunkWriter(ColumnType type, Shared shared) {
        this.type = type.scalar();
        this.shared = shared;
        values = new PageValues(dictionaryBytes(this.type, shared.columnBytes / 4));
        definitions = new LevelWriter(type.isList() ? ELEMENT : 1);
        repetitions = type.isList() ? new LevelWriter(1) : null;
    }

    private static int dictionaryBytes(ColumnType type, long room) {
        return (int)
                switch (OutputSchema.physicalType(type)) {
                    case BOOLEAN, FIXED_LEN_BYTE_ARRAY -> 0;
                    case BYTE_ARRAY -> Math.min(room, TEXT_DICTIONARY_BYTES);
                    default -> Math.min(room, NUMBER_DICTIONARY_BYTES);
                };
    }

    void write(Vector cells, int from, int to) throws IOException {
        if (cells instanceof ListVector lists) {
            writeLists(lists, from, to);
        } else {
            writeScalars(cells, from, to);
        }
        if (pageLevels >= PAGE_LEVELS || values.plain().size() >= MAX_PAGE_BYTES || values.isFull()) {
            finishPage();
        }
    }

    /** Moves what it holds to disk, but for its dictionary. */
    void spill(SpilledPages spilled) throws IOException {
        finishPage();
        spilled.add(pages);
        pages.clear();
        pageBytes = 0;
        values.shrink();
    }

    /** Writes the chunk to the file. */
    FooterWriter.Chunk finish(OutputStream out, @Nullable SpilledPages spilled) throws IOException {
        finishPage();
        ChunkDictionary dictionary = values.usedDictionary();
        byte[] dictionaryPage = {};
        if (dictionary != null) {
            PageHeader header = new PageHeader(PageType.DICTIONARY_PAGE, 0, 0)
                    .setDictionary_page_header(new DictionaryPageHeader(dictionary.size(), Encoding.PLAIN));
            dictionaryPage = encode(header, dictionary.page());
        }
        out.write(dictionaryPage);
        if (spilled != null) {
            spilled.copyColumn(out);
        }
        for (byte[] page : pages) {
            out.write(page);
        }
        return new FooterWriter.Chunk(
                storedBytes, uncompressedBytes, dictionaryPage.length, levels, levels - present, extremes.encode(type));
    }

    private byte[] encode(PageHeader header, ByteBuilder body) throws IOException {
        Page page = shared.pages.encode(header, body);
        storedBytes += page.bytes().length;
        uncompressedBytes += page.uncompressedLength();
        return page.bytes();
    }

    /** The heap beyond {@link #OVERHEAD_BYTES}. */
    long bytes() {
        return pageBytes + values.bytes() + definitions.bytes() + (repetitions == null ? 0 : repetitions.bytes());
    }

    private void writeScalars(Vector cells, int from, int to) {
        int count = shared.cells.encode(type, cells, from, to, values, extremes);
        present += count;
        pageLevels += to - from;
        if (count == to - from) {
            definitions.addHighest(count);
            return;
        }
        shared.reserve(to - from);
        for (int row = from; row < to; row++) {
            shared.definitions[row - from] = cells.isNull(row) ? 0 : 1;
        }
        definitions.add(shared.definitions, to - from);
    }

    private void writeLists(ListVector lists, int from, int to) {
        Vector elements = lists.elements();
        shared.reserve(to - from + lists.start(to) - lists.start(from));
        int count = 0;
        int unwritten = lists.start(from);
        for (int row = from; row < to; row++) {
            int start = lists.start(row);
            if (lists.isNull(row) || start == lists.end(row)) {
                shared.repetitions[count] = 0;
                shared.definitions[count++] = lists.isNull(row) ? 0 : EMPTY_LIST;
                if (start < lists.end(row)) {
                    // A list that was made null afterwards still has its elements.
                    present += shared.cells.encode(type, elements, unwritten, start, values, extremes);
                    unwritten = lists.end(row);
                }
                continue;
            }
            for (int element = start; element < lists.end(row); element++) {
                shared.repetitions[count] = element == start ? 0 : 1;
                shared.definitions[count++] = elements.isNull(element) ? NULL_ELEMENT : ELEMENT;
            }
        }
        present += shared.cells.encode(type, elements, unwritten, lists.start(to), values, extremes);
        requireNonNull(repetitions).add(shared.repetitions, count);
        definitions.add(shared.definitions, count);
        pageLevels += count;
    }

    private void finishPage() throws IOException {
        if (pageLevels == 0) {
            return;
        }
        ByteBuilder body = shared.pages.newBody();
        if (repetitions != null) {
            repetitions.finishPage(body);
        }
        definitions.finishPage(body);
        Encoding encoding = values.finishPage(body);
        PageHeader header = new PageHeader(PageType.DATA_PAGE, 0, 0)
                .setData_page_header(new DataPageHeader(pageLevels, encoding, Encoding.RLE, Encoding.RLE));
        byte[] page = encode(header, body);
        pages.add(page);
        pageBytes += page.length;
        levels += pageLevels;
        pageLevels = 0;
    }
}
