package dev.batchagg.column;

/** Arithmetic on {@code unscaled / 10^scale} without objects. */
public final class Decimals {
    /** Every number of this many digits fits in a long. */
    public static final int LONG_DIGITS = 18;

    private static final long[] POWERS = new long[LONG_DIGITS + 1];
    private static final long[] LARGEST_RAISABLE = new long[LONG_DIGITS + 1];

    static {
        for (int digits = 0; digits <= LONG_DIGITS; digits++) {
            POWERS[digits] = digits == 0 ? 1 : POWERS[digits - 1] * 10;
            LARGEST_RAISABLE[digits] = Long.MAX_VALUE / POWERS[digits];
        }
    }

    private Decimals() {}

    /** Ten to a power from 0 to 18. */
    public static long powerOfTen(int digits) {
        return POWERS[digits];
    }

    /** The digits of a number that is not negative. Zero has none. */
    public static int digits(long value) {
        // 1233 / 4096 is just under log10(2), so this is their number or one less.
        int estimate = ((Long.SIZE - Long.numberOfLeadingZeros(value)) * 1233) >>> 12;
        return value >= POWERS[estimate] ? estimate + 1 : estimate;
    }

    /** Whether a long holds {@code value * 10^digits}, for digits that are not negative. */
    public static boolean canRaise(long value, int digits) {
        if (digits > LONG_DIGITS) {
            return value == 0;
        }
        long limit = LARGEST_RAISABLE[digits];
        return (value <= limit && value >= -limit) || digits == 0;
    }

    /** Returns {@code value * 10^digits}, where {@link #canRaise} allows it. */
    public static long raise(long value, int digits) {
        return value * POWERS[Math.min(digits, LONG_DIGITS)];
    }

    public static int compare(long left, int leftScale, long right, int rightScale) {
        if (leftScale > rightScale) {
            return -compare(right, rightScale, left, leftScale);
        }
        int digits = rightScale - leftScale;
        return canRaise(left, digits) ? Long.compare(raise(left, digits), right) : Long.signum(left);
    }
}
