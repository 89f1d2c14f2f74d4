package dev.batchagg.time;

import dev.batchagg.column.Decimals;
import dev.batchagg.column.NumberVector;
import dev.batchagg.column.Vector;
import java.util.Arrays;
import java.util.function.UnaryOperator;

/**
 * Turns timestamps into their buckets' starts. The calendar is asked once for each slice of time that occurs, and
 * rows in any order then cost a look-up and at most one division.
 */
final class Bucketer implements UnaryOperator<Vector> {
    /** A slice is 18 hours: shorter than a day, so days and months start in it at most once. */
    private static final int SLICE_BITS = 16;

    /** Eight years of slices, in 100 KB. */
    private static final int SLOTS = 4096;

    private final Granularity granularity;
    private final long step;
    private final NumberVector starts = new NumberVector(0);

    // For each slot: its slice, the bucket that is running when the slice begins, and whether the clock stays as it is
    // from that bucket's end to the slice's.
    private final long[] slices = new long[SLOTS];
    private final long[] firstStarts = new long[SLOTS];
    private final long[] firstEnds = new long[SLOTS];
    private final boolean[] steady = new boolean[SLOTS];

    // The last bucket that was found next to a change of the clock.
    private long unevenStart;
    private long unevenEnd;

    Bucketer(Granularity granularity, long step) {
        this.granularity = granularity;
        this.step = step;
        Arrays.fill(slices, Long.MIN_VALUE);
    }

    @Override
    public Vector apply(Vector times) {
        int rows = times.size();
        starts.clear();
        starts.extend(rows, 0);
        long[] values = starts.unscaled();
        if (!fillWithOneBucket((NumberVector) times, values)) {
            Instants.wholeSeconds((NumberVector) times, values);
            for (int row = 0; row < rows; row++) {
                values[row] = start(values[row]);
            }
        }
        Instants.copyNulls(times, starts);
        return starts;
    }

    /** Events mostly come in order of time, and then most batches lie within one bucket. */
    private boolean fillWithOneBucket(NumberVector times, long[] target) {
        if (times.size() == 0 || !times.isUniform()) {
            return false;
        }
        long[] values = times.unscaled();
        long perSecond = Decimals.powerOfTen(times.scale());
        long second = Math.floorDiv(values[0], perSecond);
        long start = start(second);
        if (start != start(Math.floorDiv(values[times.size() - 1], perSecond))) {
            return false;
        }
        long least = values[0];
        long most = least;
        for (int row = 0; row < times.size(); row++) {
            least = Math.min(least, values[row]);
            most = Math.max(most, values[row]);
        }
        if (start(Math.floorDiv(least, perSecond)) != start || start(Math.floorDiv(most, perSecond)) != start) {
            return false;
        }
        Arrays.fill(target, 0, times.size(), start);
        return true;
    }

    private long start(long instant) {
        long slice = instant >> SLICE_BITS;
        int slot = (int) slice & (SLOTS - 1);
        if (slices[slot] != slice) {
            load(slot, slice);
        }
        long sinceFirst = instant - firstEnds[slot];
        if (sinceFirst < 0) {
            return firstStarts[slot];
        }
        return steady[slot] ? instant - sinceFirst % step : unevenStart(instant);
    }

    private void load(int slot, long slice) {
        long begin = slice << SLICE_BITS;
        slices[slot] = slice;
        firstStarts[slot] = granularity.floor(begin);
        firstEnds[slot] = granularity.next(begin);
        steady[slot] = granularity.nextClockChange(firstEnds[slot] - 1) >> SLICE_BITS > slice;
    }

    private long unevenStart(long instant) {
        if (instant < unevenStart || instant >= unevenEnd) {
            unevenStart = granularity.floor(instant);
            unevenEnd = granularity.next(instant);
        }
        return unevenStart;
    }
}
