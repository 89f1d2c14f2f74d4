package dev.batchagg.wire;

import static java.util.Objects.requireNonNull;

import dev.batchagg.column.BytesVector;
import dev.batchagg.column.UsedEntries;
import java.util.function.IntFunction;

/** The text cells of a {@link VectorCodec}: lengths and bytes, or a dictionary of such cells and an id for each. */
final class TextCodec {
    private static final int WITH_DICTIONARY = 2;

    private final IntFunction<long[]> scratch;

    TextCodec(IntFunction<long[]> scratch) {
        this.scratch = scratch;
    }

    static boolean hasDictionary(int flags) {
        return (flags & WITH_DICTIONARY) != 0;
    }

    void read(Decoder in, int count, int flags, BytesVector cells) {
        if (hasDictionary(flags)) {
            readWithDictionary(in, count, cells);
        } else if (cells.dictionary() == null) {
            readBytes(in, count, cells);
        } else {
            // Writing into the vector would expand the cells that it has.
            cells.appendRange(view(in, count), 0, count);
        }
    }

    /** Cells without a dictionary, which are only to be read. */
    BytesVector view(Decoder in, int count) {
        long[] lengths = scratch.apply(count);
        in.readPacked(lengths, 0, count);
        return in.readInPlace(lengths, count);
    }

    /** Writes the flags, with its own added, and then the cells. */
    void write(BytesVector cells, int from, int to, int flags, Encoder out) {
        if (dictionaryPays(cells, to - from)) {
            out.writeCount(flags | WITH_DICTIONARY);
            writeWithDictionary(requireNonNull(cells.dictionary()), cells.ids(), from, to, out);
            return;
        }
        if (cells.sharesLongText(from, to)) {
            int[] ids = new int[to - from];
            BytesVector used = UsedEntries.of(cells, from, to, ids, 0);
            if (used.textBytes(0, used.size()) < cells.textBytes(from, to) / 4 * 3) {
                out.writeCount(flags | WITH_DICTIONARY);
                writeWithDictionary(used, ids, 0, ids.length, out);
                return;
            }
        }
        out.writeCount(flags);
        writeBytes(cells, from, to, out);
    }

    private static boolean dictionaryPays(BytesVector cells, int count) {
        BytesVector dictionary = cells.dictionary();
        return dictionary != null
                && 2 * dictionary.size() <= count
                && dictionary.offsets()[dictionary.size()] <= 64L * count;
    }

    private void writeWithDictionary(BytesVector dictionary, int[] entries, int from, int to, Encoder out) {
        out.writeCount(dictionary.size());
        writeBytes(dictionary, 0, dictionary.size(), out);
        long[] ids = scratch.apply(to - from);
        for (int row = from; row < to; row++) {
            ids[row - from] = entries[row];
        }
        out.writePacked(ids, 0, to - from);
    }

    private void readWithDictionary(Decoder in, int count, BytesVector cells) {
        BytesVector dictionary = new BytesVector();
        readBytes(in, in.readSize(), dictionary);
        BytesVector decoded = new BytesVector();
        in.readPacked(decoded.resetToDictionary(dictionary, count), 0, count);
        cells.appendRange(decoded, 0, count);
    }

    private void writeBytes(BytesVector cells, int from, int to, Encoder out) {
        long[] lengths = scratch.apply(to - from);
        long total = 0;
        for (int row = from; row < to; row++) {
            lengths[row - from] = (long) cells.end(row) - cells.start(row);
            total += lengths[row - from];
        }
        out.writePacked(lengths, 0, to - from);
        if (cells.dictionary() == null) {
            out.writeRaw(cells.data(), cells.offsets()[from], cells.offsets()[to]);
            return;
        }
        BytesVector entries = cells.dictionary();
        out.writeEntries(entries.data(), entries.offsets(), cells.ids(), from, to, total);
    }

    private void readBytes(Decoder in, int count, BytesVector cells) {
        long[] lengths = scratch.apply(count);
        in.readPacked(lengths, 0, count);
        long total = 0;
        for (int i = 0; i < count; i++) {
            total += lengths[i];
        }
        int first = cells.size();
        int start = cells.extend(count, Math.toIntExact(total));
        int[] offsets = cells.offsets();
        int end = start;
        for (int i = 0; i < count; i++) {
            end += (int) lengths[i];
            offsets[first + i + 1] = end;
        }
        in.readRaw(cells.data(), start, end);
    }
}
