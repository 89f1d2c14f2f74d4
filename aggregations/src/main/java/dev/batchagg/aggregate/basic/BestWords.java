package dev.batchagg.aggregate.basic;

import dev.batchagg.column.DoubleVector;
import dev.batchagg.column.NumberVector;
import dev.batchagg.column.Vector;
import java.util.Arrays;

/** Each group's best pair of a time and a number, for the usual batches, in which both are one word at one scale. */
final class BestWords {
    // All ones where less is better. Words are held inverted by it, so that more always is.
    private final long inversion;

    // A time and a value for each group.
    private long[] best = new long[0];
    private boolean[] held = new boolean[0];
    private boolean started;
    private int timeScale;
    private int valueScale;

    BestWords(Endpoint.End end) {
        inversion = end == Endpoint.End.FIRST ? -1 : 0;
    }

    void grow(int groups) {
        int before = best.length;
        best = Arrays.copyOf(best, 2 * groups);
        held = Arrays.copyOf(held, groups);
        Arrays.fill(best, before, best.length, Long.MIN_VALUE);
    }

    /** Adds the rows, unless they are of another form or scale than the first that were, and says whether it did. */
    boolean add(int[] groups, int rows, NumberVector time, Vector value) {
        if (!time.isUniform()
                || !(value instanceof DoubleVector || (value instanceof NumberVector numbers && numbers.isUniform()))) {
            return false;
        }
        int scale = value instanceof NumberVector numbers ? numbers.scale() : 0;
        if (started && (time.scale() != timeScale || scale != valueScale)) {
            return false;
        }
        started = true;
        timeScale = time.scale();
        valueScale = scale;
        long[] times = time.unscaled();
        long[] words = words(value, rows);
        boolean anyNull = time.mayHaveNulls() || value.mayHaveNulls();
        long[] pairs = best;
        for (int row = 0; row < rows; row++) {
            int at = 2 * groups[row];
            long rank = times[row] ^ inversion;
            if ((rank > pairs[at] || (rank == pairs[at] && (words[row] ^ inversion) >= pairs[at + 1]))
                    && !(anyNull && (time.isNull(row) || value.isNull(row)))) {
                pairs[at] = rank;
                pairs[at + 1] = words[row] ^ inversion;
                held[groups[row]] = true;
            }
        }
        return true;
    }

    private static long[] words(Vector value, int rows) {
        if (value instanceof NumberVector numbers) {
            return numbers.unscaled();
        }
        double[] doubles = ((DoubleVector) value).values();
        long[] words = new long[rows];
        for (int row = 0; row < rows; row++) {
            words[row] = DoubleVector.toOrdered(doubles[row]);
        }
        return words;
    }

    /** Hands a group's pair over to two vectors, if it has one that was not taken before, and says whether it did. */
    boolean take(int group, NumberVector time, Vector value) {
        if (!held[group]) {
            return false;
        }
        held[group] = false;
        time.append(best[2 * group] ^ inversion, timeScale);
        long word = best[2 * group + 1] ^ inversion;
        if (value instanceof DoubleVector doubles) {
            doubles.append(DoubleVector.fromOrdered(word));
        } else {
            ((NumberVector) value).append(word, valueScale);
        }
        return true;
    }

    long bytes() {
        return 8L * best.length + held.length;
    }
}
