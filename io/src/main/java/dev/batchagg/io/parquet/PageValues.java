package dev.batchagg.io.parquet;

import dev.batchagg.column.BytesVector;
import dev.batchagg.column.Words;
import java.util.Arrays;
import org.apache.parquet.format.Encoding;
import org.jspecify.annotations.Nullable;

/** The values of the page that is being filled: ids while the chunk's dictionary pays, and PLAIN from then on. */
final class PageValues {
    private static final int[] NO_IDS = new int[0];

    private final Buffer plain = new Buffer();
    private final int dictionaryBytes;
    // The one that new values go to, and the one that finished pages refer to.
    private @Nullable ChunkDictionary open;
    private @Nullable ChunkDictionary used;
    private int[] ids = NO_IDS;
    private int idCount;
    // Our id + 1 for each entry of the dictionary that the last vector came with, or 0 if it has not been met.
    private @Nullable BytesVector source;
    private int[] translated = NO_IDS;

    /** Starts with a dictionary of at most about this size, or with none if it is 0. */
    PageValues(int dictionaryBytes) {
        this.dictionaryBytes = dictionaryBytes;
        open = dictionaryBytes > 0 ? new ChunkDictionary() : null;
    }

    /** Where values that never go into a dictionary are written. */
    Buffer plain() {
        return plain;
    }

    /** The dictionary that the finished pages need. */
    @Nullable
    ChunkDictionary dictionary() {
        return used;
    }

    /** Adds numbers of 4 or 8 bytes. */
    void addWords(long[] words, int count, int width) {
        ChunkDictionary dictionary = open;
        if (dictionary == null) {
            int at = plain.extend(count * width);
            byte[] bytes = plain.array();
            for (int i = 0; i < count; i++) {
                Words.putLong(bytes, at + i * width, words[i]);
            }
            return;
        }
        int at = extendIds(count);
        for (int i = 0; i < count; i++) {
            ids[at + i] = dictionary.idOf(words[i], width);
        }
        closeIfFull(dictionary);
    }

    void addBooleans(long[] words, int count) {
        int at = extendIds(count);
        for (int i = 0; i < count; i++) {
            ids[at + i] = (int) words[i];
        }
    }

    void addBytes(BytesVector cells, int[] rows, int count, Extremes extremes) {
        ChunkDictionary dictionary = open;
        if (dictionary == null) {
            for (int i = 0; i < count; i++) {
                int start = cells.start(rows[i]);
                int end = cells.end(rows[i]);
                extremes.add(cells.data(), start, end);
                plain.writeWithLength(cells.data(), start, end);
            }
            return;
        }
        int at = extendIds(count);
        BytesVector entries = cells.dictionary();
        // A table with a place for each entry must stay as small as our own dictionary.
        if (entries != null && entries.size() <= dictionaryBytes / Integer.BYTES) {
            int[] known = translationOf(entries);
            int[] sourceIds = cells.ids();
            for (int i = 0; i < count; i++) {
                int entry = sourceIds[rows[i]];
                if (known[entry] == 0) {
                    known[entry] = lookUp(dictionary, entries, entry, extremes) + 1;
                }
                ids[at + i] = known[entry] - 1;
            }
        } else {
            for (int i = 0; i < count; i++) {
                ids[at + i] = lookUp(dictionary, cells, rows[i], extremes);
            }
        }
        closeIfFull(dictionary);
    }

    /** Moves the page's values to the end of its body, and returns their encoding. */
    Encoding finishPage(Buffer body) {
        ChunkDictionary dictionary = open;
        if (dictionary != null && idCount > 0) {
            int width = Integer.SIZE - Integer.numberOfLeadingZeros(Math.max(1, dictionary.size() - 1));
            if (used != null
                    || dictionary.page().size() + (long) idCount * width / 8 < dictionary.plainBytes(ids, idCount)) {
                body.write(width);
                HybridEncoder.encode(ids, idCount, width, body);
                idCount = 0;
                used = dictionary;
                return Encoding.RLE_DICTIONARY;
            }
            close(dictionary);
        }
        // Ids without a dictionary are booleans.
        HybridEncoder.pack(ids, 0, idCount, 1, body);
        idCount = 0;
        body.write(plain);
        plain.clear();
        return Encoding.PLAIN;
    }

    long bytes() {
        ChunkDictionary dictionary = open == null ? used : open;
        return plain.array().length
                + 4L * (ids.length + translated.length)
                + (dictionary == null ? 0 : dictionary.bytes());
    }

    private static int lookUp(ChunkDictionary dictionary, BytesVector cells, int row, Extremes extremes) {
        int known = dictionary.size();
        int id = dictionary.idOf(cells.data(), cells.start(row), cells.end(row));
        if (id == known) {
            extremes.add(cells.data(), cells.start(row), cells.end(row));
        }
        return id;
    }

    private int[] translationOf(BytesVector entries) {
        if (entries != source) {
            source = entries;
            Arrays.fill(translated, 0);
        }
        if (translated.length < entries.size()) {
            translated = Arrays.copyOf(translated, entries.size() + entries.size() / 2);
        }
        return translated;
    }

    private int extendIds(int count) {
        int at = idCount;
        idCount += count;
        if (idCount > ids.length) {
            ids = Arrays.copyOf(ids, Math.max(idCount, 2 * ids.length));
        }
        return at;
    }

    private void closeIfFull(ChunkDictionary dictionary) {
        if (dictionary.page().size() > dictionaryBytes) {
            close(dictionary);
        }
    }

    private void close(ChunkDictionary dictionary) {
        for (int i = 0; i < idCount; i++) {
            dictionary.writePlain(ids[i], plain);
        }
        idCount = 0;
        ids = NO_IDS;
        translated = NO_IDS;
        source = null;
        open = null;
    }
}
