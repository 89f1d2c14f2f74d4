package dev.batchagg.aggregate.basic;

import dev.batchagg.aggregate.Accumulator;
import dev.batchagg.column.Batch;
import dev.batchagg.column.BytesVector;
import dev.batchagg.column.ColumnType;
import dev.batchagg.column.DoubleVector;
import dev.batchagg.column.Growth;
import dev.batchagg.column.NumberVector;
import dev.batchagg.column.Vector;
import dev.batchagg.column.Words;
import dev.batchagg.exact.Rounding;
import dev.batchagg.wire.Decoder;
import dev.batchagg.wire.Encoder;
import dev.batchagg.wire.VectorCodec;
import java.util.Arrays;

/**
 * Each group's value in the row of the greatest or the least rank. Among equal ranks the least value wins, and a null
 * comes last.
 *
 * <p>Rows are first screened by a word that orders as their ranks do, though ranks that are close may share one. Only a
 * row with its group's best word is compared in full.
 */
final class Leaders implements Accumulator {
    // How a group's encoding starts. A null is not written, so that a column without values merges with any type.
    private static final int EMPTY = 0;
    private static final int WITH_NULL = 1;
    private static final int WITH_VALUE = 2;

    final BestRows best;

    private final boolean isMax;
    private final VectorCodec codec = new VectorCodec();
    private final Vector mergedRank;
    private final Vector mergedValue;
    // Inverted for the least, so that more is always better.
    private long[] bestWords = new long[0];

    Leaders(ColumnType valueType, ColumnType rankType, boolean isMax) {
        this.isMax = isMax;
        best = new BestRows(rankType, valueType);
        mergedRank = Vector.of(rankType);
        mergedValue = Vector.of(valueType);
    }

    @Override
    public void grow(int groups) {
        if (groups > bestWords.length) {
            int before = bestWords.length;
            bestWords = Arrays.copyOf(bestWords, Growth.length(before, groups));
            Arrays.fill(bestWords, before, bestWords.length, Long.MIN_VALUE);
            best.resize(bestWords.length);
        }
    }

    @Override
    public void add(int[] groups, Batch batch) {
        Vector values = batch.column(0);
        Vector ranks = batch.column(1);
        int rows = batch.rows();
        long inversion = isMax ? 0 : -1;
        long[] words = words(ranks, rows);
        long[] leading = bestWords;
        boolean[] nulls = ranks.nullsIfAny();
        for (int row = 0; row < rows; row++) {
            long word = words[row] ^ inversion;
            if (word > leading[groups[row]] && (nulls == null || !nulls[row])) {
                leading[groups[row]] = word;
            }
        }
        for (int row = 0; row < rows; row++) {
            if ((words[row] ^ inversion) == leading[groups[row]] && (nulls == null || !nulls[row])) {
                offer(groups[row], ranks, values, row);
            }
        }
    }

    /** A number's nearest double, or the first bytes of text. */
    private static long[] words(Vector ranks, int rows) {
        long[] words = new long[rows];
        if (ranks instanceof DoubleVector doubles) {
            for (int row = 0; row < rows; row++) {
                words[row] = DoubleVector.toOrdered(doubles.values()[row]);
            }
        } else if (ranks instanceof NumberVector numbers) {
            for (int row = 0; row < rows; row++) {
                words[row] = DoubleVector.toOrdered(
                        numbers.scale(row) == 0 ? (double) numbers.unscaled()[row] : Rounding.toDouble(numbers, row));
            }
        } else {
            BytesVector text = (BytesVector) ranks;
            for (int row = 0; row < rows; row++) {
                words[row] = Words.prefix(text.data(), text.start(row), text.end(row)) ^ Long.MIN_VALUE;
            }
        }
        return words;
    }

    private void offer(int group, Vector ranks, Vector values, int row) {
        int held = best.row(group);
        int order = held < 0 ? 0 : ranks.compare(row, best.ranks(), held);
        if (held < 0 || (order == 0 ? isLess(values, row, held) : (order > 0) == isMax)) {
            best.replace(group, ranks, values, row);
        }
    }

    private boolean isLess(Vector values, int row, int held) {
        return !values.isNull(row) && (best.values().isNull(held) || compare(values, row, held) < 0);
    }

    /** Of equal numbers from text, such as 5 and 5.0, one must always win, since they may be written differently. */
    private int compare(Vector values, int row, int held) {
        int order = values.compare(row, best.values(), held);
        return order == 0 && values instanceof NumberVector numbers
                ? Integer.compare(numbers.ownScale(row), ((NumberVector) best.values()).ownScale(held))
                : order;
    }

    @Override
    public void encode(int group, Encoder out) {
        int row = best.row(group);
        int form = row < 0 ? EMPTY : best.values().isNull(row) ? WITH_NULL : WITH_VALUE;
        out.writeCount(form);
        if (form != EMPTY) {
            codec.write(best.ranks(), row, row + 1, out);
        }
        if (form == WITH_VALUE) {
            codec.write(best.values(), row, row + 1, out);
        }
    }

    @Override
    public void merge(int group, Decoder in) {
        long form = in.readCount();
        if (form != EMPTY) {
            mergedRank.clear();
            mergedValue.clear();
            codec.read(in, 1, mergedRank);
            if (form == WITH_VALUE) {
                codec.read(in, 1, mergedValue);
            } else {
                mergedValue.appendNull();
            }
            offer(group, mergedRank, mergedValue, 0);
        }
    }

    @Override
    public long bytes() {
        return (long) Long.BYTES * bestWords.length + best.bytes();
    }
}
