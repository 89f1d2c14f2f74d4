package dev.batchagg.aggregate.moments;

import dev.batchagg.column.ColumnType;
import dev.batchagg.column.DoubleVector;
import dev.batchagg.column.NumberVector;
import dev.batchagg.column.Vector;
import dev.batchagg.exact.Estimate;
import dev.batchagg.exact.Radix;
import dev.batchagg.exact.Ratio;
import dev.batchagg.exact.Rounding;
import java.math.BigInteger;
import org.jspecify.annotations.Nullable;

/** One group's statistics, from its slots: by an {@link Estimate} where that settles the rounding, else exactly. */
final class GroupMoments {
    private static final long SMALL = 1 << 13;

    private final SlotTable slots;
    private final Radix radix;
    private final Estimate sum = new Estimate();
    private final Estimate spread = new Estimate();
    private final Estimate scratch = new Estimate();

    private int group = -1;
    private int first;
    private @Nullable Outliers outliers;
    private long count;
    private boolean estimable;
    private boolean sumKnown;
    private long varianceDivisor;
    private double variance;

    GroupMoments(SlotTable slots, Radix radix) {
        this.slots = slots;
        this.radix = radix;
    }

    boolean isAt(int wanted) {
        return group == wanted;
    }

    void forget() {
        group = -1;
    }

    void moveTo(int wanted, @Nullable Outliers rest) {
        group = wanted;
        first = slots.first(wanted);
        outliers = rest;
        count = rest == null ? 0 : rest.count();
        estimable = rest == null;
        for (int slot = first; slot != SlotTable.NONE; slot = slots.next(slot)) {
            count += slots.read(slot, Slot.COUNT);
            estimable &= radix.canEstimate(slots.scale(slot));
        }
        estimable &= count <= Estimate.LARGEST_EXACT;
        sumKnown = false;
        varianceDivisor = 0;
    }

    long count() {
        return count;
    }

    private boolean isOneSlot() {
        return outliers == null && slots.next(first) == SlotTable.NONE;
    }

    /** Appends the sum as an exact number of this type. */
    void appendSum(ColumnType type, NumberVector result) {
        if (isOneSlot()
                && slots.scale(first) == type.scale()
                && Slot.sumFitsLong(slots.array(first), slots.offset(first))) {
            result.append(Slot.longSum(slots.array(first), slots.offset(first)), type.scale());
        } else {
            Rounding.append(exactSum(), type, result);
        }
    }

    double sum() {
        if (count == 1 && outliers == null) {
            return radix.toDouble(Slot.longSum(slots.array(first), slots.offset(first)), slots.scale(first));
        }
        if (radix == Radix.BINARY && estimable && isOneSlot()) {
            return Slot.roundSum(slots.array(first), slots.offset(first)) * Radix.powerOfTwo(-slots.scale(first));
        }
        double quick = estimable ? estimateSum().round() : Double.NaN;
        return Double.isNaN(quick) ? exactSum().toDouble() : quick;
    }

    double mean() {
        if (count == 1) {
            return sum();
        }
        if (estimable
                && isOneSlot()
                && slots.scale(first) == 0
                && Slot.sumFitsLong(slots.array(first), slots.offset(first))) {
            long total = Slot.longSum(slots.array(first), slots.offset(first));
            if (total > -Estimate.LARGEST_EXACT && total < Estimate.LARGEST_EXACT) {
                return (double) total / (double) count;
            }
        }
        double quick =
                estimable ? scratch.set(estimateSum()).divide((double) count).round() : Double.NaN;
        return Double.isNaN(quick) ? exactMean().toDouble() : quick;
    }

    /** The sum of squared deviations, over the count or one less. */
    double variance(long divisor) {
        if (varianceDivisor != divisor) {
            double quick = estimable ? estimateVariance(divisor) : Double.NaN;
            variance = Double.isNaN(quick) ? exactVariance(divisor).toDouble() : quick;
            varianceDivisor = divisor;
        }
        return variance;
    }

    double deviation(long divisor) {
        double rounded = variance(divisor);
        boolean rangeHoldsIt = estimable || (rounded >= Double.MIN_NORMAL && Double.isFinite(rounded));
        return rangeHoldsIt ? Math.sqrt(rounded) : exactVariance(divisor).squareRoot();
    }

    private Estimate estimateSum() {
        if (!sumKnown) {
            radix.unscale(Slot.estimateSum(slots.array(first), slots.offset(first), sum), slots.scale(first));
            for (int slot = slots.next(first); slot != SlotTable.NONE; slot = slots.next(slot)) {
                sum.add(radix.unscale(
                        Slot.estimateSum(slots.array(slot), slots.offset(slot), scratch), slots.scale(slot)));
            }
            sumKnown = true;
        }
        return sum;
    }

    /** Whether the count times the sum of squares, and so every step of the variance, is exact in a double. */
    private boolean isSmallAndWhole() {
        return isOneSlot()
                && slots.scale(first) == 0
                && count < SMALL
                && Slot.longSquares(slots.array(first), slots.offset(first)) < Estimate.LARGEST_EXACT / SMALL;
    }

    private double estimateVariance(long divisor) {
        if (isSmallAndWhole()) {
            long total = Slot.longSum(slots.array(first), slots.offset(first));
            return (double) (count * Slot.longSquares(slots.array(first), slots.offset(first)) - total * total)
                    / (double) (count * divisor);
        }
        if (isOneSlot() && slots.read(first, Slot.MIN) == slots.read(first, Slot.MAX)) {
            return 0;
        }
        spread.set(0);
        for (int slot = first; slot != SlotTable.NONE; slot = slots.next(slot)) {
            spread.add(radix.unscale(
                    Slot.estimateSquares(slots.array(slot), slots.offset(slot), scratch), 2 * slots.scale(slot)));
        }
        spread.multiply((double) count).subtract(scratch.set(estimateSum()).square());
        return spread.divide((double) count).divide((double) divisor).round();
    }

    Ratio exactSum() {
        if (outliers != null && outliers.hasNonFinite()) {
            return outliers.nans > 0
                    ? Ratio.NAN
                    : Ratio.of((Long.signum(outliers.positiveInfinities) - Long.signum(outliers.negativeInfinities))
                            / 0.0);
        }
        Ratio total = totalOfPowers(1);
        return outliers == null ? total : total.plus(Ratio.of(outliers.sum));
    }

    Ratio exactMean() {
        return exactSum().dividedBy(Ratio.of(count));
    }

    Ratio exactVariance(long divisor) {
        if (outliers != null && outliers.hasNonFinite()) {
            return Ratio.NAN;
        }
        Ratio total = exactSum();
        Ratio squares = outliers == null ? totalOfPowers(2) : totalOfPowers(2).plus(Ratio.of(outliers.squares));
        return squares.times(Ratio.of(count))
                .minus(total.times(total))
                .dividedBy(Ratio.of(count).times(Ratio.of(divisor)));
    }

    /** The sum of the slots' values, or of their squares. */
    private Ratio totalOfPowers(int power) {
        int common = 0;
        for (int slot = first; slot != SlotTable.NONE; slot = slots.next(slot)) {
            common = Math.max(common, slots.scale(slot));
        }
        BigInteger total = BigInteger.ZERO;
        for (int slot = first; slot != SlotTable.NONE; slot = slots.next(slot)) {
            BigInteger part = power == 1
                    ? Slot.sum(slots.array(slot), slots.offset(slot))
                    : Slot.squares(slots.array(slot), slots.offset(slot));
            total = total.add(radix.raise(part, power * (common - slots.scale(slot))));
        }
        return radix.unscale(total, power * common);
    }

    /** Appends the greatest value for a direction of 1, and the least for -1. */
    void appendExtreme(int direction, ColumnType type, Vector result) {
        if (outliers != null) {
            // A time has any scale up to 9, whatever its type's.
            Rounding.append(
                    exactExtreme(direction), type.isNumeric() ? type : ColumnType.temporal(type.kind(), 9), result);
            return;
        }
        int slot = extremeSlot(direction);
        long value = slots.read(slot, field(direction));
        if (result instanceof DoubleVector doubles) {
            doubles.append(radix.toDouble(value, slots.scale(slot)));
        } else {
            ((NumberVector) result).append(value, slots.scale(slot));
        }
    }

    Ratio exactExtreme(int direction) {
        Outliers rest = outliers;
        Ratio best = Ratio.of(-direction / 0.0);
        if (first != SlotTable.NONE) {
            int slot = extremeSlot(direction);
            best = radix.unscale(BigInteger.valueOf(slots.read(slot, field(direction))), slots.scale(slot));
        }
        if (rest == null) {
            return best;
        }
        if (rest.nans > 0 && (direction > 0 || rest.nans == count)) {
            return Ratio.NAN;
        }
        if ((direction > 0 ? rest.positiveInfinities : rest.negativeInfinities) > 0) {
            return Ratio.of(direction / 0.0);
        }
        Ratio wide = Ratio.of(direction > 0 ? rest.max : rest.min);
        return rest.finiteCount > 0 && wide.minus(best).numerator().signum() == direction ? wide : best;
    }

    private int extremeSlot(int direction) {
        int field = field(direction);
        int best = first;
        for (int slot = slots.next(first); slot != SlotTable.NONE; slot = slots.next(slot)) {
            if (direction
                            * radix.compare(
                                    slots.read(slot, field),
                                    slots.scale(slot),
                                    slots.read(best, field),
                                    slots.scale(best))
                    > 0) {
                best = slot;
            }
        }
        return best;
    }

    private static int field(int direction) {
        return direction > 0 ? Slot.MAX : Slot.MIN;
    }
}
