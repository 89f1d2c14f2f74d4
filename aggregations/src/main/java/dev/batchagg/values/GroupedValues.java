package dev.batchagg.values;

import static java.util.Objects.requireNonNull;

import dev.batchagg.column.BytesVector;
import dev.batchagg.column.ColumnType;
import dev.batchagg.column.DoubleVector;
import dev.batchagg.column.NumberVector;
import dev.batchagg.column.Vector;
import dev.batchagg.group.GroupTable;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Answers a {@link Question} for each group of a column in memory: a counting sort brings each group's values together,
 * as longs that order as the values do, or else as row numbers. Its arrays serve one column after another.
 */
public final class GroupedValues {
    /** The most that a row takes here, in the worst case of one group: its key twice, and hash slots. */
    private static final int BYTES_FOR_EACH_ROW = 48;

    /** What sorting adds: the row's number, and room to move it and its key. */
    private static final int BYTES_TO_SORT = 32;

    /** What a further column adds: its cell, and a weight's units or a tuple's place in a table. */
    private static final int BYTES_FOR_EACH_COLUMN = 48;

    private final LongStatistics longs = new LongStatistics();
    private final CellStatistics cells = new CellStatistics();
    private final RadixSort radix = new RadixSort();
    private final ValueRuns runs = new ValueRuns();
    private int[] groups = new int[0];
    private int groupCount;
    private int[] starts = new int[0];
    private int[] ends = new int[0];
    private long[] keys = new long[0];
    private long[] sorted = new long[0];

    // The row of each sorted key, where the question needs runs.
    private int[] sortedRows = new int[0];
    // Where the keys are the ranks of a dictionary's entries, the entry of each.
    private int[] entries = new int[0];
    private Vector column = new DoubleVector();
    // The scale of the sorted numbers, or WIDE where row numbers were sorted.
    private int scale;

    /** The memory that a row takes while this question is answered, beside its first cell. */
    static int bytesForEachRow(Question question) {
        return BYTES_FOR_EACH_ROW
                + (question.needsRuns() ? BYTES_TO_SORT : 0)
                + (question.type().width() > 1 ? BYTES_FOR_EACH_COLUMN : 0)
                + BYTES_FOR_EACH_COLUMN * (question.type().columns().size() - 1);
    }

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
        if (count == 1) {
            starts[1] = rows;
            return;
        }
        for (int row = 0; row < rows; row++) {
            starts[rowGroups[row] + 1]++;
        }
        for (int group = 0; group < count; group++) {
            starts[group + 1] += starts[group];
        }
    }

    /**
     * Takes the columns of a question, with a cell for each row.
     *
     * @param uniqueEntries whether the first is text with a dictionary in which no entry repeats
     */
    public void load(Question question, List<Vector> columns, boolean uniqueEntries) {
        column = columns.get(0);
        if (question.type().width() > 1) {
            scatter(column, tupleIds(question.type(), columns));
        } else {
            scatter(column, uniqueEntries ? entryRanks((BytesVector) column) : orderedKeys(column));
        }
        if (question.needsRuns()) {
            scatterRows(column);
            runs.load(question.type(), columns);
        }
    }

    private void scatter(Vector values, long[] source) {
        int[] rowGroups = groups;
        int[] next = ends;
        long[] target = sorted;
        if (groupCount == 1 && !values.mayHaveNulls()) {
            System.arraycopy(source, 0, target, 0, values.size());
            next[0] = values.size();
            return;
        }
        System.arraycopy(starts, 0, next, 0, groupCount);
        boolean[] nulls = values.nullsIfAny();
        for (int row = 0, rows = values.size(); row < rows; row++) {
            if (nulls == null || !nulls[row]) {
                target[next[rowGroups[row]]++] = source[row];
            }
        }
    }

    private void scatterRows(Vector values) {
        if (sortedRows.length < values.size()) {
            sortedRows = new int[sorted.length];
        }
        System.arraycopy(starts, 0, ends, 0, groupCount);
        for (int row = 0; row < values.size(); row++) {
            if (!values.isNull(row)) {
                sortedRows[ends[groups[row]]++] = row;
            }
        }
    }

    /** Longs that tell tuples apart, in no order. */
    private long[] tupleIds(ValueShape type, List<Vector> columns) {
        int[] ids = new int[column.size()];
        new GroupTable(type.withoutWeight().columns()).assign(columns, ids.length, ids);
        reserveKeys(ids.length);
        for (int row = 0; row < ids.length; row++) {
            keys[row] = ids[row];
        }
        scale = 0;
        return keys;
    }

    private long[] entryRanks(BytesVector text) {
        int[] ranks = new ValueOrder(ColumnType.BINARY).ranks(requireNonNull(text.dictionary()));
        entries = new int[ranks.length];
        for (int entry = 0; entry < ranks.length; entry++) {
            entries[ranks[entry]] = entry;
        }
        reserveKeys(text.size());
        int[] ids = text.ids();
        for (int row = 0; row < text.size(); row++) {
            keys[row] = ranks[ids[row]];
        }
        scale = 0;
        return keys;
    }

    private void reserveKeys(int rows) {
        if (keys.length < rows) {
            keys = new long[sorted.length];
        }
    }

    private long[] orderedKeys(Vector values) {
        if (values instanceof NumberVector numbers && numbers.isUniform()) {
            scale = numbers.scale();
            return numbers.unscaled();
        }
        reserveKeys(values.size());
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
    public void answer(int group, Answer answer) {
        Question question = answer.question();
        int count = ends[group] - starts[group];
        answer.start(group, count);
        if (count == 0) {
            return;
        }
        begin(group, answer);
        for (int index = 0; index < question.rankCount(); index++) {
            long rank = question.rank(index, count);
            if (rank >= 0) {
                select(group, (int) rank, 0, answer);
            }
        }
        if (question.needsRuns()) {
            answerRuns(group, null, answer);
        }
    }

    /** Adds to the answer what is asked about a slice, whose values are loaded as group 0. */
    void answer(Slice slice, Answer answer) {
        begin(0, answer);
        for (long rank : slice.ranks()) {
            select(0, (int) (rank - slice.offset()), slice.offset(), answer);
        }
        if (answer.question().needsRuns()) {
            answerRuns(0, slice, answer);
        }
    }

    private void begin(int group, Answer answer) {
        if (scale != NumberVector.WIDE) {
            longs.load(sorted, starts[group], ends[group]);
        }
        if (answer.question().needsDistinct()) {
            answer.addDistinct(
                    scale == NumberVector.WIDE
                            ? cells.distinct(column, sorted, starts[group], ends[group], null)
                            : longs.distinct());
        }
    }

    /** Brings a group's equal values together. This overwrites its keys, so it comes last. */
    private void answerRuns(int group, @Nullable Slice slice, Answer answer) {
        int from = starts[group];
        int to = ends[group];
        if (scale != NumberVector.WIDE) {
            radix.sort(sorted, sortedRows, from, to);
        } else if (column instanceof BytesVector) {
            cells.distinct(column, sorted, from, to, keys);
            for (int i = from; i < to; i++) {
                sorted[i] = keys[sortedRows[i]];
            }
            radix.sort(sorted, sortedRows, from, to);
        } else {
            answer.order().sort(column, sortedRows, from, to);
            for (int i = from + 1; i < to; i++) {
                sorted[i] = sorted[i - 1] + (column.compare(sortedRows[i - 1], column, sortedRows[i]) == 0 ? 0 : 1);
            }
        }
        runs.answer(sorted, sortedRows, from, to, slice, answer);
    }

    /** Adds the values of a rank and the next to the answer, where they come after {@code offset} other values. */
    private void select(int group, int rank, long offset, Answer answer) {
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
        } else if (column instanceof BytesVector text) {
            target.append(requireNonNull(text.dictionary()), entries[(int) key]);
        } else {
            ((NumberVector) target).append(key, scale);
        }
    }

    public long bytes() {
        return 8L * (keys.length + sorted.length + starts.length)
                + 4L * sortedRows.length
                + longs.bytes()
                + cells.bytes()
                + radix.bytes()
                + runs.bytes();
    }
}
