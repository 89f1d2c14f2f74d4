package dev.batchagg.aggregate.moments;

import dev.batchagg.column.Decimals;
import dev.batchagg.exact.Estimate;
import dev.batchagg.exact.Ratio;
import dev.batchagg.exact.Rounding;
import java.math.BigDecimal;
import java.math.BigInteger;

/** What a slot's longs count in: a slot of scale {@code s} holds values times 10^s, or times 2^s. */
enum Radix {
    DECIMAL,
    BINARY;

    /** Keeps squares within the range of an {@link Estimate}. */
    private static final int LARGEST_ESTIMATED_BINARY_SCALE = 300;

    boolean canEstimate(int scale) {
        return this == DECIMAL ? Estimate.takesScale(scale) : Math.abs(scale) <= LARGEST_ESTIMATED_BINARY_SCALE;
    }

    Estimate unscale(Estimate value, int scale) {
        return this == DECIMAL ? value.divideByPowerOfTen(scale) : value.multiply(powerOfTwo(-scale));
    }

    Ratio unscale(BigInteger value, int scale) {
        return this == DECIMAL
                ? Ratio.of(new BigDecimal(value, scale))
                : new Ratio(value, BigInteger.ONE).timesPowerOfTwo(-scale);
    }

    /** Raises a value by this many places. */
    BigInteger raise(BigInteger value, int places) {
        return this == DECIMAL ? value.multiply(BigInteger.TEN.pow(places)) : value.shiftLeft(places);
    }

    /** The nearest double to one of the values that were added, which for doubles is the value itself. */
    double toDouble(long value, int scale) {
        return this == DECIMAL ? Rounding.toDouble(value, scale) : Math.scalb((double) value, -scale);
    }

    int compare(long left, int leftScale, long right, int rightScale) {
        return this == DECIMAL
                ? Decimals.compare(left, leftScale, right, rightScale)
                : Double.compare(toDouble(left, leftScale), toDouble(right, rightScale));
    }

    /** Two to a power from -1022 to 1023. */
    static double powerOfTwo(int exponent) {
        return Double.longBitsToDouble((long) (exponent + Double.MAX_EXPONENT) << 52);
    }
}
