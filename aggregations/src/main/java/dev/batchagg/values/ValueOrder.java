package dev.batchagg.values;

import dev.batchagg.column.BytesVector;
import dev.batchagg.column.ColumnType;
import dev.batchagg.column.DoubleVector;
import dev.batchagg.column.Growth;
import dev.batchagg.column.NumberVector;
import dev.batchagg.column.SpelledNumber;
import dev.batchagg.column.Vector;
import dev.batchagg.column.Words;
import dev.batchagg.exact.Rounding;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The order of values in a result: by value, where text that spells a number goes by that number and comes before other
 * text. For one thread.
 */
public final class ValueOrder {
    private final boolean isText;
    private final SpelledNumber left = new SpelledNumber();
    private final SpelledNumber right = new SpelledNumber();
    private final RadixSort radix = new RadixSort();
    private long[] keys = new long[0];
    private int[] sorted = new int[0];
    private @Nullable BytesVector rankedDictionary;
    private int[] entryRanks = new int[0];

    public ValueOrder(ColumnType type) {
        isText = type.kind() == ColumnType.Kind.STRING;
    }

    int compare(Vector cells, int row, Vector others, int otherRow) {
        int order = 0;
        if (isText) {
            boolean isNumber = spells(left, cells, row);
            order = Boolean.compare(spells(right, others, otherRow), isNumber);
            if (order == 0 && isNumber) {
                order = left.value().compare(0, right.value(), 0);
            }
        }
        return order != 0 ? order : cells.compare(row, others, otherRow);
    }

    private boolean spells(SpelledNumber number, Vector cells, int row) {
        return isText && cells instanceof BytesVector text && number.parse(text.data(), text.start(row), text.end(row));
    }

    /** Sorts {@code rows[from]} up to {@code rows[to]}: by a long that never contradicts the order, and then its ties. */
    public void sort(Vector cells, int[] rows, int from, int to) {
        int count = to - from;
        if (count < 2) {
            return;
        }
        int[] ranks = entryRanks(cells);
        if (keys.length < count) {
            keys = new long[Growth.length(keys.length, count)];
            sorted = new int[keys.length];
        }
        int shared = ranks == null && cells instanceof BytesVector text ? sharedPrefix(text, rows, from, to) : 0;
        for (int i = 0; i < count; i++) {
            sorted[i] = rows[from + i];
            keys[i] = ranks == null ? key(cells, sorted[i], shared) : ranks[((BytesVector) cells).ids()[sorted[i]]];
        }
        radix.sort(keys, sorted, 0, count);
        System.arraycopy(sorted, 0, rows, from, count);
        for (int start = 0, end = 1; start < count; start = end++) {
            while (end < count && keys[end] == keys[start]) {
                end++;
            }
            mergeSort(cells, rows, from + start, from + end);
        }
    }

    /** The place of each cell of a plain vector among all. Equal cells have neighbouring places. */
    int[] ranks(BytesVector cells) {
        int[] rows = IntStream.range(0, cells.size()).toArray();
        sort(cells, rows, 0, rows.length);
        int[] ranks = new int[rows.length];
        for (int rank = 0; rank < rows.length; rank++) {
            ranks[rows[rank]] = rank;
        }
        return ranks;
    }

    /** A dictionary that is smaller than its cells is sorted once, for all the calls that follow. */
    @SuppressWarnings("ReferenceEquality") // A dictionary never changes an entry.
    private int @Nullable [] entryRanks(Vector cells) {
        BytesVector dictionary = cells instanceof BytesVector text ? text.dictionary() : null;
        if (dictionary == null || dictionary.size() > cells.size()) {
            return null;
        }
        if (dictionary != rankedDictionary || dictionary.size() != entryRanks.length) {
            entryRanks = ranks(dictionary);
            rankedDictionary = dictionary;
        }
        return entryRanks;
    }

    private static int sharedPrefix(BytesVector text, int[] rows, int from, int to) {
        byte[] data = text.data();
        int first = text.start(rows[from]);
        int length = text.end(rows[from]) - first;
        for (int i = from + 1; i < to && length > 0; i++) {
            int mismatch = Arrays.mismatch(data, first, first + length, data, text.start(rows[i]), text.end(rows[i]));
            length = mismatch < 0 ? length : mismatch;
        }
        return length;
    }

    private long key(Vector cells, int row, int sharedBytes) {
        if (cells instanceof DoubleVector doubles) {
            return DoubleVector.toOrdered(doubles.values()[row]);
        }
        if (cells instanceof NumberVector numbers) {
            return numbers.isUniform()
                    ? numbers.unscaled()[row]
                    : DoubleVector.toOrdered(Rounding.toDouble(numbers, row));
        }
        // Text that spells a number takes the negative keys.
        if (spells(left, cells, row)) {
            return (DoubleVector.toOrdered(Rounding.toDouble(left.value(), 0) + 0.0) >> 1) + Long.MIN_VALUE / 2;
        }
        BytesVector text = (BytesVector) cells;
        return Words.prefix(text.data(), text.start(row) + sharedBytes, text.end(row)) >>> 1;
    }

    private void mergeSort(Vector cells, int[] rows, int from, int to) {
        if (to - from < 2) {
            return;
        }
        int middle = (from + to) >>> 1;
        mergeSort(cells, rows, from, middle);
        mergeSort(cells, rows, middle, to);
        if (compare(cells, rows[middle - 1], cells, rows[middle]) <= 0) {
            return;
        }
        System.arraycopy(rows, from, sorted, 0, middle - from);
        for (int low = 0, high = middle, at = from; low < middle - from; at++) {
            rows[at] = high == to || compare(cells, sorted[low], cells, rows[high]) <= 0 ? sorted[low++] : rows[high++];
        }
    }

    public long bytes() {
        return 12L * keys.length + 4L * entryRanks.length + radix.bytes();
    }
}
