package dev.batchagg.values;

import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** What is asked about the values of each group. */
public interface Question {
    boolean needsDistinct();

    /** How many ranks are asked for. */
    int rankCount();

    /** One of the ranks, for a group of this many values (at least one), or -1. The next rank comes with it. */
    long rank(int index, long count);

    /** Every rank whose value is needed, in order. */
    default long[] allRanks(long count) {
        return IntStream.range(0, count == 0 ? 0 : rankCount())
                .mapToLong(index -> rank(index, count))
                .filter(rank -> rank >= 0)
                .flatMap(rank -> LongStream.of(rank, rank + 1))
                .filter(rank -> rank < count)
                .sorted()
                .distinct()
                .toArray();
    }
}
