package dev.batchagg.io.parquet.read;

import dev.batchagg.column.BytesVector;
import dev.batchagg.column.FixedPoint;
import dev.batchagg.column.NumberVector;
import dev.batchagg.column.Vector;
import dev.batchagg.io.calendar.LegacyCalendar;
import dev.batchagg.io.calendar.Rebase;
import dev.batchagg.io.parquet.meta.ByteBuilder;
import dev.batchagg.io.parquet.meta.ByteCursor;
import dev.batchagg.io.parquet.meta.CorruptFileException;
import dev.batchagg.io.parquet.meta.ValueType;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Appends the values of a column's pages to vectors, without the nulls between them. */
final class PageValueReader {
    // Members of Encoding.
    static final int BIT_PACKED = 4;
    private static final int PLAIN = 0;
    private static final int PLAIN_DICTIONARY = 2;
    private static final int RLE = 3;
    private static final int DELTA_BINARY_PACKED = 5;
    private static final int DELTA_LENGTH_BYTE_ARRAY = 6;
    private static final int DELTA_BYTE_ARRAY = 7;
    private static final int RLE_DICTIONARY = 8;
    private static final int BYTE_STREAM_SPLIT = 9;

    private final ValueType valueType;
    private final ReadBuffers scratch;
    private final @Nullable Rebase rebase;
    private final ByteBuilder transcoded = new ByteBuilder();
    private final NumberVector unraised = new NumberVector(0);
    private Vector dictionary;

    /** A dictionary of longs at one scale, in an array of its own length, whose bounds then check each id. */
    private long @Nullable [] words;

    private ByteCursor data = new ByteCursor(transcoded);
    private @Nullable HybridDecoder ids;

    PageValueReader(ValueType valueType, LegacyCalendar calendar, ReadBuffers scratch) {
        this.valueType = valueType;
        this.scratch = scratch;
        this.rebase = valueType.rebase(calendar);
        dictionary = Vector.of(valueType.type());
    }

    void startChunk() {
        // Those who read our batches remember a dictionary of text by its identity.
        if (dictionary instanceof BytesVector) {
            dictionary = new BytesVector();
        }
        dictionary.clear();
        words = null;
        if (valueType.form() == ValueType.Form.BOOLEAN) {
            ((NumberVector) dictionary).append(0, 0);
            ((NumberVector) dictionary).append(1, 0);
        }
    }

    void loadDictionary(ByteCursor page, int count) {
        CorruptFileException.check(dictionary.size() == 0 && count <= page.remaining(), "a dictionary page is wrong");
        decodePlain(page, count, dictionary);
        words = dictionary instanceof NumberVector numbers
                        && numbers.isUniform()
                        && !numbers.mayHaveNulls()
                        && numbers.scale() < NumberVector.INFINITE
                ? Arrays.copyOf(numbers.unscaled(), count)
                : null;
    }

    /** Starts on the values of a page, of which there are at most {@code maxCount}. */
    void startPage(ByteCursor page, int encoding, int maxCount) {
        data = page;
        ids = null;
        if (page.remaining() == 0) {
            return;
        }
        if (valueType.form() == ValueType.Form.BOOLEAN) {
            CorruptFileException.check(encoding == PLAIN || encoding == RLE, "a page's encoding is unknown");
            ids = encoding == PLAIN
                    ? HybridDecoder.ofPacked(page, 1)
                    : new HybridDecoder(page.slice(page.readInt()), 1);
        } else if (encoding == PLAIN_DICTIONARY || encoding == RLE_DICTIONARY) {
            ids = new HybridDecoder(page, page.readByte());
        } else if (encoding != PLAIN) {
            transcoded.clear();
            switch (encoding) {
                case DELTA_BINARY_PACKED -> PlainTranscoder.addUpDeltas(page, maxCount, valueType.width(), transcoded);
                case DELTA_LENGTH_BYTE_ARRAY -> PlainTranscoder.joinLengths(page, maxCount, transcoded);
                case DELTA_BYTE_ARRAY -> PlainTranscoder.joinPrefixes(page, maxCount, valueType.width(), transcoded);
                case BYTE_STREAM_SPLIT -> PlainTranscoder.joinStreams(page, valueType.width(), transcoded);
                default -> throw new CorruptFileException("a page's encoding is unknown");
            }
            data = new ByteCursor(transcoded);
        }
    }

    /** Appends cells, of which only the wanted need their values. */
    void read(int count, Vector target, @Nullable Wanted wanted) {
        HybridDecoder pageIds = ids;
        if (count == 0) {
            return;
        }
        if (pageIds == null
                && wanted instanceof Selection selection
                && valueType.width() == ValueType.VARIABLE
                && target instanceof BytesVector cells
                && cells.dictionary() == null) {
            readWanted(count, cells, selection);
        } else if (pageIds == null) {
            decodePlain(data, count, target);
        } else if (target instanceof BytesVector cells && (cells.size() == 0 || cells.dictionary() == dictionary)) {
            int first = cells.size();
            int[] before = cells.ids();
            int[] entries = cells.resetToDictionary((BytesVector) dictionary, first + count);
            if (entries != before) {
                System.arraycopy(before, 0, entries, 0, first);
            }
            readIds(pageIds, entries, first, first + count);
        } else if (words != null) {
            NumberVector cells = (NumberVector) target;
            int first = cells.extend(count, ((NumberVector) dictionary).scale());
            try {
                int[] entries = scratch.ids(count + Long.BYTES);
                if (wanted instanceof Selection selection) {
                    pageIds.read(words, selection, cells.unscaled(), first, first + count);
                } else if (wanted instanceof EntryTest test && test.decided() == first) {
                    pageIds.read(entries, 0, count);
                    test.decide(dictionary, words, entries, count, cells.unscaled());
                } else {
                    pageIds.read(words, entries, cells.unscaled(), first, first + count);
                }
            } catch (IndexOutOfBoundsException e) {
                throw new CorruptFileException("a value is not in its dictionary", e);
            }
        } else {
            int[] entries = scratch.ids(count);
            readIds(pageIds, entries, 0, count);
            target.appendRows(dictionary, entries, 0, count);
        }
    }

    /** Gives the cells that are not wanted no text, which spares copying and checking it. */
    private void readWanted(int count, BytesVector cells, Selection wanted) {
        int end = cells.size() + count;
        for (int next = wanted.indexOf(cells.size()); cells.size() < end; ) {
            int row = next < wanted.count() ? Math.min(end, wanted.rows()[next]) : end;
            PlainDecoder.skipBytes(data, row - cells.size(), cells);
            int run = 0;
            for (; row + run < end && next < wanted.count() && wanted.rows()[next] == row + run; next++) {
                run++;
            }
            decodePlain(data, run, cells);
        }
    }

    long bytes() {
        return (words == null ? 1 : 2) * dictionary.bytes() + unraised.bytes() + transcoded.array().length;
    }

    private void readIds(HybridDecoder decoder, int[] entries, int from, int to) {
        decoder.read(entries, from, to);
        int last = dictionary.size() - 1;
        int signs = 0;
        for (int i = from; i < to; i++) {
            signs |= entries[i] | (last - entries[i]);
        }
        CorruptFileException.check(signs >= 0, "a value is not in its dictionary");
    }

    private void decodePlain(ByteCursor in, int count, Vector target) {
        int first = target.size();
        if (valueType.isRaised()) {
            unraised.clear();
            PlainDecoder.decode(in, count, valueType, unraised);
            for (int row = 0; row < count; row++) {
                FixedPoint.append(unraised, row, valueType.type().scale(), (NumberVector) target);
            }
        } else {
            PlainDecoder.decode(in, count, valueType, target);
        }
        if (rebase != null) {
            rebase.apply((NumberVector) target, first, valueType.type());
        }
    }
}
