package dev.batchagg.values;

import java.io.Serializable;
import java.util.Arrays;
import java.util.List;

/**
 * The values of one group and column that lie in a range, and what is asked about them.
 *
 * @param number where its values are found
 * @param offset how many of the group's values are below it
 * @param ranks those in the whole group that fall in it
 */
public record Slice(int number, long offset, long count, List<Long> ranks, boolean needsDistinct)
        implements Serializable {
    /** All the values of a group. */
    public static Slice whole(int number, long count, Question question) {
        return new Slice(
                number,
                0,
                count,
                Arrays.stream(question.allRanks(count)).boxed().toList(),
                question.needsDistinct());
    }

    Slice part(int partNumber, long partOffset, long partCount) {
        List<Long> within = ranks.stream()
                .filter(rank -> rank >= partOffset && rank < partOffset + partCount)
                .toList();
        return new Slice(partNumber, partOffset, partCount, within, needsDistinct);
    }

    boolean needsSearch() {
        return count > 0 && (needsDistinct || !ranks.isEmpty());
    }
}
