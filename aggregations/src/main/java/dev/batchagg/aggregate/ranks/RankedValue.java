package dev.batchagg.aggregate.ranks;

import static java.util.Objects.requireNonNull;

import dev.batchagg.aggregate.Holistic;
import dev.batchagg.aggregate.ValueSummary;
import dev.batchagg.column.ColumnType;
import dev.batchagg.column.DoubleVector;
import dev.batchagg.column.NumberVector;
import dev.batchagg.column.Vector;
import dev.batchagg.exact.Estimate;
import dev.batchagg.exact.Ratio;
import dev.batchagg.exact.Rounding;
import java.math.BigInteger;
import org.jspecify.annotations.Nullable;

/**
 * The value at rank {@code (n - 1) * numerator / denominator} among n sorted values.
 *
 * @param interpolates whether a rank between two values gives a point between them, or the lower one
 */
record RankedValue(long numerator, long denominator, boolean interpolates) implements Holistic {
    /** Between this and its inverse, weighing two doubles stays within the range of an {@link Estimate}. */
    private static final double LARGEST_ESTIMATED = 0x1p500;

    @Override
    public ColumnType resultType() {
        return ColumnType.DOUBLE;
    }

    @Override
    public long rank(long count) {
        long product = (count - 1) * numerator;
        if (Math.multiplyHigh(count - 1, numerator) == 0 && product >= 0) {
            return product / denominator;
        }
        return BigInteger.valueOf(count - 1)
                .multiply(BigInteger.valueOf(numerator))
                .divide(BigInteger.valueOf(denominator))
                .longValueExact();
    }

    /** The upper value's weight, out of the denominator. The products may wrap, but their difference is right. */
    private long weight(long count, long rank) {
        return interpolates ? (count - 1) * numerator - rank * denominator : 0;
    }

    @Override
    public void finish(ValueSummary summary, Vector result) {
        if (summary.count() == 0) {
            result.appendNull();
            return;
        }
        double quick = estimate(summary);
        ((DoubleVector) result)
                .append(Double.isNaN(quick) ? requireNonNull(exact(summary)).toDouble() : quick);
    }

    private double estimate(ValueSummary summary) {
        long rank = rank(summary.count());
        long weight = weight(summary.count(), rank);
        Vector values = summary.values();
        int lower = summary.row(rank);
        if (weight == 0) {
            return values instanceof DoubleVector doubles
                    ? doubles.values()[lower]
                    : Rounding.toDouble((NumberVector) values, lower);
        }
        Estimate below = new Estimate();
        Estimate above = new Estimate();
        if (denominator > Estimate.LARGEST_EXACT
                || !load(values, lower, below)
                || !load(values, summary.row(rank + 1), above)) {
            return Double.NaN;
        }
        return below.multiply((double) (denominator - weight))
                .add(above.multiply((double) weight))
                .divide((double) denominator)
                .round();
    }

    private static boolean load(Vector values, int row, Estimate target) {
        if (values instanceof DoubleVector doubles) {
            double size = Math.abs(doubles.values()[row]);
            target.set(doubles.values()[row]);
            return size == 0 || (size < LARGEST_ESTIMATED && size > 1 / LARGEST_ESTIMATED);
        }
        NumberVector numbers = (NumberVector) values;
        if (!Estimate.takesScale(numbers.scale(row))) {
            return false;
        }
        target.setWhole(numbers.unscaled()[row]).divideByPowerOfTen(numbers.scale(row));
        return true;
    }

    @Override
    public @Nullable Ratio exact(ValueSummary summary) {
        if (summary.count() == 0) {
            return null;
        }
        long rank = rank(summary.count());
        long weight = weight(summary.count(), rank);
        Ratio lower = Ratio.of(summary.values(), summary.row(rank));
        if (weight == 0) {
            return lower;
        }
        Ratio upper = Ratio.of(summary.values(), summary.row(rank + 1));
        return lower.times(Ratio.of(denominator - weight))
                .plus(upper.times(Ratio.of(weight)))
                .dividedBy(Ratio.of(denominator));
    }
}
