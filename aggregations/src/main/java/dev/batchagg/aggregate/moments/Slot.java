package dev.batchagg.aggregate.moments;

import dev.batchagg.exact.Estimate;
import dev.batchagg.exact.Radix;
import dev.batchagg.wire.Decoder;
import dev.batchagg.wire.Encoder;
import java.math.BigInteger;

/**
 * The count, extremes, sum and sum of squares of some longs, exactly, in eight longs of an array: one cache line.
 *
 * <p>Sums are in limbs of 63 bits, lowest first, so that a carry is the top bit of an addition. Every limb but the last
 * is from 0 to 2^63 - 1. Nothing overflows in 2^62 values.
 */
final class Slot {
    static final int LONGS = 8;
    static final int COUNT = 0;
    static final int MIN = 1;
    static final int MAX = 2;

    private static final int SUM = 3;
    private static final int SQUARES = 5;
    private static final int LIMB_BITS = 63;
    private static final long LIMB = Long.MAX_VALUE;

    private Slot() {}

    /** Readies a slot of zeros for its first value. */
    static void initialize(long[] slots, int at) {
        slots[at + MIN] = Long.MAX_VALUE;
        slots[at + MAX] = Long.MIN_VALUE;
    }

    static void add(long[] slots, int at, long value) {
        long sum = slots[at + SUM] + value;
        long squares = slots[at + SQUARES] + value * value;
        if (value != (int) value || (sum | squares) < 0) {
            addWithCarries(slots, at, value);
            return;
        }
        count(slots, at, value);
        slots[at + SUM] = sum;
        slots[at + SQUARES] = squares;
    }

    /** Keeps the count and the sum alone. */
    static void addToSumOnly(long[] slots, int at, long value) {
        long sum = slots[at + SUM] + value;
        if (sum < 0) {
            addLargeToSumOnly(slots, at, value);
        } else {
            slots[at + COUNT]++;
            slots[at + SUM] = sum;
        }
    }

    /** The same, with no branch to mispredict where carries are common. */
    static void addLargeToSumOnly(long[] slots, int at, long value) {
        slots[at + COUNT]++;
        addToSum(slots, at, value);
    }

    /** Adds many values to the count and the sum. The sum of their upper halves tells what a plain sum lost by overflow. */
    static void addAllToSumOnly(long[] slots, int at, long[] values, int from, int to) {
        long high = 0;
        long wrapped = 0;
        for (int i = from; i < to; i++) {
            high += values[i] >> Integer.SIZE;
            wrapped += values[i];
        }
        slots[at + COUNT] += to - from;
        slots[at + SUM + 1] += high >> (LIMB_BITS - Integer.SIZE);
        addToSum(slots, at, high << Integer.SIZE & LIMB);
        addToSum(slots, at, wrapped - (high << Integer.SIZE));
    }

    /** In three short steps, since the compiler does not inline a long one into the loop over rows. */
    static void addWithCarries(long[] slots, int at, long value) {
        addSquare(slots, at, value);
        addToSum(slots, at, value);
        count(slots, at, value);
    }

    private static void addSquare(long[] slots, int at, long value) {
        long square = value * value;
        long low = slots[at + SQUARES] + (square & LIMB);
        long middle = slots[at + SQUARES + 1]
                + (Math.multiplyHigh(value, value) << 1 | square >>> LIMB_BITS)
                + (low >>> LIMB_BITS);
        slots[at + SQUARES + 2] += middle >>> LIMB_BITS;
        slots[at + SQUARES + 1] = middle & LIMB;
        slots[at + SQUARES] = low & LIMB;
    }

    private static void addToSum(long[] slots, int at, long value) {
        long sum = slots[at + SUM] + (value & LIMB);
        slots[at + SUM + 1] += (sum >>> LIMB_BITS) + (value >> LIMB_BITS);
        slots[at + SUM] = sum & LIMB;
    }

    private static void count(long[] slots, int at, long value) {
        slots[at + COUNT]++;
        if (value < slots[at + MIN]) {
            slots[at + MIN] = value;
        }
        if (value > slots[at + MAX]) {
            slots[at + MAX] = value;
        }
    }

    /** Writes a slot that is not empty. */
    static void encode(long[] slots, int at, Encoder out) {
        out.writeCount(slots[at + COUNT]);
        if (slots[at + COUNT] == 1) {
            out.writeLong(longSum(slots, at));
            return;
        }
        // Extremes that were not kept would take ten bytes each.
        boolean hasExtremes = slots[at + MIN] <= slots[at + MAX];
        for (int i = MIN; i < LONGS; i++) {
            out.writeLong(hasExtremes || i > MAX ? slots[at + i] : 0);
        }
    }

    static void merge(long[] slots, int at, Decoder in) {
        long count = in.readCount();
        if (count == 1) {
            add(slots, at, in.readLong());
            return;
        }
        slots[at + COUNT] += count;
        slots[at + MIN] = Math.min(slots[at + MIN], in.readLong());
        slots[at + MAX] = Math.max(slots[at + MAX], in.readLong());
        mergeLimbs(slots, at + SUM, at + SQUARES, in);
        mergeLimbs(slots, at + SQUARES, at + LONGS, in);
    }

    private static void mergeLimbs(long[] slots, int from, int to, Decoder in) {
        long carry = 0;
        for (int i = from; i < to - 1; i++) {
            long limb = slots[i] + in.readLong() + carry;
            slots[i] = limb & LIMB;
            carry = limb >>> LIMB_BITS;
        }
        slots[to - 1] += in.readLong() + carry;
    }

    static boolean sumFitsLong(long[] slots, int at) {
        return slots[at + SUM + 1] == 0 || slots[at + SUM + 1] == -1;
    }

    /** The sum, where it fits. */
    static long longSum(long[] slots, int at) {
        return slots[at + SUM + 1] << LIMB_BITS | slots[at + SUM];
    }

    /** The sum of squares, or the largest long if it is more. */
    static long longSquares(long[] slots, int at) {
        return (slots[at + SQUARES + 1] | slots[at + SQUARES + 2]) == 0 ? slots[at + SQUARES] : Long.MAX_VALUE;
    }

    /** The double nearest to the sum. */
    static double roundSum(long[] slots, int at) {
        long high = slots[at + SUM + 1];
        long low = slots[at + SUM];
        int dropped = Long.SIZE - Long.numberOfLeadingZeros(high ^ high >> LIMB_BITS);
        // The last of the 63 bits that are kept says whether any below it is set, so that rounding sees no false tie.
        long sticky = (low & ((1L << dropped) - 1)) == 0 ? 0 : 1;
        return (double) (high << (LIMB_BITS - dropped) | low >>> dropped | sticky) * Radix.powerOfTwo(dropped);
    }

    static Estimate estimateSum(long[] slots, int at, Estimate target) {
        return sumFitsLong(slots, at)
                ? target.setWhole(longSum(slots, at))
                : target.setWhole(slots[at + SUM]).addWhole(slots[at + SUM + 1], 0x1p63);
    }

    static Estimate estimateSquares(long[] slots, int at, Estimate target) {
        return target.setWhole(slots[at + SQUARES])
                .addWhole(slots[at + SQUARES + 1], 0x1p63)
                .addWhole(slots[at + SQUARES + 2], 0x1p126);
    }

    static BigInteger sum(long[] slots, int at) {
        return join(slots, at + SUM, at + SQUARES);
    }

    static BigInteger squares(long[] slots, int at) {
        return join(slots, at + SQUARES, at + LONGS);
    }

    private static BigInteger join(long[] slots, int from, int to) {
        BigInteger value = BigInteger.ZERO;
        for (int i = to - 1; i >= from; i--) {
            value = value.shiftLeft(LIMB_BITS).add(BigInteger.valueOf(slots[i]));
        }
        return value;
    }
}
