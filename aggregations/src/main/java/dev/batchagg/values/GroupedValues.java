package dev.batchagg.values;

import dev.batchagg.column.DoubleVector;
import dev.batchagg.column.NumberVector;
import dev.batchagg.column.Vector;
import java.util.Arrays;

/**
 * Answers a {@link Question} for each group of a column in memory: a counting sort brings each group's values together,
 * as longs that order as the values do, or else as row numbers. Its arrays serve one column after another.
 */
public final class GroupedValues {
    /** The most that a row takes here, in the worst case of one group: its key twice, and hash slots. */
    public static final int BYTES_FOR_EACH_ROW = 48;

    private final LongStatistics longs = new LongStatistics();
    private final CellStatistics cells = new CellStatistics();
    private int[] groups = new int[0];
    private int groupCount;
    private int[] starts = new int[0];
    private int[] ends = new int[0];
    private long[] keys = new long[0];
    private long[] sorted = new long[0];

    private Vector column = new DoubleVector();
    // The scale of the sorted numbers, or WIDE where row numbers were sorted.
    private int scale;

    /** Sets the group of each row, for the columns to come. */
    public void groupRows(int[] rowGroups, int rows, int count) {
        groups = rowGroups;
        groupCount = count;
        if (starts.length <= count) {
            starts = new int[count + count / 4 + 1];
            ends = new int[starts.length];
        }
        if (sorted.length < rows) {
            sorted = new long[rows + rows / 8];
        }
        Arrays.fill(starts, 0, count + 1, 0);
        for (int row = 0; row < rows; row++) {
            starts[rowGroups[row] + 1]++;
        }
        for (int group = 0; group < count; group++) {
            starts[group + 1] += starts[group];
        }
    }

    /** Takes a column with a cell for each row. */
    public void load(Vector values) {
        column = values;
        long[] source = orderedKeys(values);
        int[] rowGroups = groups;
        int[] next = ends;
        long[] target = sorted;
        System.arraycopy(starts, 0, next, 0, groupCount);
        for (int row = 0; row < values.size(); row++) {
            if (!values.isNull(row)) {
                target[next[rowGroups[row]]++] = source[row];
            }
        }
    }

    private long[] orderedKeys(Vector values) {
        if (values instanceof NumberVector numbers && numbers.isUniform()) {
            scale = numbers.scale();
            return numbers.unscaled();
        }
        if (keys.length < values.size()) {
            keys = new long[sorted.length];
        }
        if (values instanceof DoubleVector doubles) {
            scale = 0;
            double[] source = doubles.values();
            for (int row = 0; row < values.size(); row++) {
                keys[row] = DoubleVector.toOrdered(source[row]);
            }
            return keys;
        }
        scale = values instanceof NumberVector numbers ? numbers.align(keys) : NumberVector.WIDE;
        for (int row = 0; scale == NumberVector.WIDE && row < values.size(); row++) {
            keys[row] = row;
        }
        return keys;
    }

    /** Answers for one group of the loaded column. */
    public void answer(int group, Question question, Answer answer) {
        int count = ends[group] - starts[group];
        answer.reset(count);
        if (count == 0) {
            return;
        }
        begin(group, question.needsDistinct(), answer);
        for (int index = 0; index < question.rankCount(); index++) {
            long rank = question.rank(index, count);
            if (rank >= 0) {
                select(group, (int) rank, 0, answer);
            }
        }
    }

    void begin(int group, boolean needsDistinct, Answer answer) {
        if (scale != NumberVector.WIDE) {
            longs.load(sorted, starts[group], ends[group]);
        }
        if (needsDistinct) {
            answer.addDistinct(
                    scale == NumberVector.WIDE
                            ? cells.distinct(column, sorted, starts[group], ends[group])
                            : longs.distinct());
        }
    }

    /** Adds the values of a rank and the next to the answer, where they come after {@code offset} other values. */
    void select(int group, int rank, long offset, Answer answer) {
        int from = starts[group];
        int to = ends[group];
        boolean hasNext = from + rank + 1 < to;
        if (scale == NumberVector.WIDE) {
            answer.at(offset + rank).append(column, cells.select(column, sorted, from, to, from + rank));
            if (hasNext) {
                answer.at(offset + rank + 1)
                        .append(column, cells.select(column, sorted, from + rank + 1, to, from + rank + 1));
            }
            return;
        }
        longs.select(rank);
        appendKey(longs.lower(), answer.at(offset + rank));
        if (hasNext) {
            appendKey(longs.upper(), answer.at(offset + rank + 1));
        }
    }

    private void appendKey(long key, Vector target) {
        if (target instanceof DoubleVector doubles) {
            doubles.append(DoubleVector.fromOrdered(key));
        } else {
            ((NumberVector) target).append(key, scale);
        }
    }

    public long bytes() {
        return 8L * (keys.length + sorted.length + starts.length) + longs.bytes() + cells.bytes();
    }
}
