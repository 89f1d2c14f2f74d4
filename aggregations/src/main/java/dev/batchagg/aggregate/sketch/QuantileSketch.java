package dev.batchagg.aggregate.sketch;

import dev.batchagg.wire.Decoder;
import dev.batchagg.wire.Encoder;
import java.util.Arrays;

/**
 * Counts doubles by their leading bits: a sketch with a relative error, like DDSketch (Masson, Rim and Lee, 2019).
 *
 * <p>It drops the fewest trailing bits that leave at most {@link #BUCKETS} buckets, which depends only on the set of
 * values. It always keeps six bits after the leading one, so a bucket's middle is within 1/128 of each of its values;
 * from then on the buckets grow in number, by at most 64 for each doubling in the range of the values.
 *
 * <p>The values either side of zero are kept whole, since errors in two that nearly cancel would be magnified.
 */
final class QuantileSketch implements Sketch {
    /** A group with no more different values than this is exact. */
    static final int BUCKETS = 256;

    private static final int FRACTION_BITS = 52;
    private static final int MAX_DROPPED = FRACTION_BITS - 6;
    private static final int OBJECT_BYTES = 40;

    // The keys are the bits of doubles, with the dropped ones cleared.
    private LongCounts buckets = new LongCounts();
    private int dropped;
    private double greatestNegative = Double.NEGATIVE_INFINITY;
    private double leastPositive = Double.POSITIVE_INFINITY;

    /** Two values that are next to each other in order. */
    record Neighbours(double lower, double upper) {}

    long count() {
        long count = 0;
        for (long key : buckets.keys()) {
            count += buckets.count(key);
        }
        return count;
    }

    /** The value at a rank from 0, and the one after it, or the same again at the end. */
    Neighbours at(long rank) {
        double[] starts = sortedStarts();
        int bucket = 0;
        long upTo = count(starts[0]);
        while (upTo <= rank) {
            upTo += count(starts[++bucket]);
        }
        double lower = starts[bucket];
        double upper = upTo > rank + 1 ? lower : starts[Math.min(bucket + 1, starts.length - 1)];
        return lower < 0 && upper > 0
                ? new Neighbours(greatestNegative, leastPositive)
                : new Neighbours(middle(lower), middle(upper));
    }

    @Override
    public long add(long bits) {
        long before = bytes();
        watchZero(Double.longBitsToDouble(bits));
        add(bits, 1);
        return bytes() - before;
    }

    @Override
    public void encode(Encoder out) {
        out.writeCount(dropped);
        if (dropped > 0) {
            out.writeDouble(greatestNegative);
            out.writeDouble(leastPositive);
        }
        out.writeCount(buckets.size());
        for (long key : buckets.keys()) {
            // Reversed, a key's trailing zeros take no room.
            out.writeCount(Long.reverse(key));
            out.writeCount(buckets.count(key));
        }
    }

    @Override
    public void merge(Decoder in) {
        int theirs = in.readSize();
        if (theirs > 0) {
            watchZero(in.readDouble());
            watchZero(in.readDouble());
        }
        if (theirs > dropped) {
            drop(theirs);
        }
        for (int left = in.readSize(); left > 0; left--) {
            long key = Long.reverse(in.readCount());
            if (theirs == 0) {
                watchZero(Double.longBitsToDouble(key));
            }
            add(key, in.readCount());
        }
    }

    @Override
    public long bytes() {
        return OBJECT_BYTES + buckets.bytes();
    }

    private void watchZero(double value) {
        if (value > 0 && value < leastPositive) {
            leastPositive = value;
        } else if (value < 0 && value > greatestNegative) {
            greatestNegative = value;
        }
    }

    private void add(long bits, long count) {
        buckets.add(bits & -width(bits, dropped), count);
        if (buckets.size() > BUCKETS && dropped < MAX_DROPPED) {
            coarsen();
        }
    }

    private void coarsen() {
        long[] keys = buckets.keys();
        Arrays.sort(keys);
        int bits = dropped + 1;
        while (bits < MAX_DROPPED && !anyJoin(keys, bits)) {
            bits++;
        }
        drop(bits);
    }

    /** There is one bucket too many, so any two that join are enough. */
    private static boolean anyJoin(long[] sortedKeys, int bits) {
        for (int i = 1; i < sortedKeys.length; i++) {
            if ((sortedKeys[i] & -width(sortedKeys[i], bits)) <= sortedKeys[i - 1]) {
                return true;
            }
        }
        return false;
    }

    private void drop(int bits) {
        LongCounts finer = buckets;
        buckets = new LongCounts();
        dropped = bits;
        for (long key : finer.keys()) {
            buckets.add(key & -width(key, bits), finer.count(key));
        }
    }

    /** The doubles in a value's bucket. A subnormal has fewer significant bits, so it loses fewer. */
    private static long width(long bits, int dropped) {
        int missing = Long.numberOfLeadingZeros(bits & Long.MAX_VALUE) - (Long.SIZE - 1 - FRACTION_BITS);
        return 1L << Math.max(0, dropped - Math.max(0, missing));
    }

    private double middle(double start) {
        long bits = Double.doubleToRawLongBits(start);
        return Double.isInfinite(start) ? start : Double.longBitsToDouble(bits + width(bits, dropped) / 2);
    }

    private long count(double start) {
        return buckets.count(Double.doubleToRawLongBits(start));
    }

    private double[] sortedStarts() {
        long[] keys = buckets.keys();
        double[] starts = new double[keys.length];
        Arrays.setAll(starts, i -> Double.longBitsToDouble(keys[i]));
        Arrays.sort(starts);
        return starts;
    }
}
