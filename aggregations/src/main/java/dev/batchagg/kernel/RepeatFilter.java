package dev.batchagg.kernel;

import dev.batchagg.column.ColumnType;
import dev.batchagg.column.NumberVector;
import dev.batchagg.column.Vector;
import dev.batchagg.group.GroupTable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/**
 * Finds the rows whose kept values their group has had before, where no aggregation cares how often a value comes. Such
 * rows need not be sent. It may pass a repeat, and passes all rows once few repeat, so this is about speed alone.
 */
final class RepeatFilter {
    /** Beyond this the pairs of group and value leave the cache, and finding one costs more than sending it. */
    private static final long CACHED_BYTES = 4 << 20;

    /** Full tables are worth filling again if each pair has come about this often. */
    private static final int ROWS_WORTH_A_PAIR = 4;

    private final List<KeptValues> kept;
    private final long mostBytes;
    private final List<GroupTable> pairs = new ArrayList<>();
    private final NumberVector groupCells = new NumberVector(0);
    private int[] ids = new int[0];
    private int[] passing = new int[0];
    private boolean isOn;
    private long seenRows;
    private long passedRows;
    private long pairBytes;

    RepeatFilter(BlockLayout layout, long budget) {
        kept = layout.kept;
        mostBytes = Math.min(CACHED_BYTES, budget);
        isOn = kept.stream().allMatch(values -> values.ignoresRepeats() && canBeKeys(values));
    }

    /** Numbers from text have any scale, and a table finds those slowly. */
    private static boolean canBeKeys(KeptValues values) {
        return values.type().columns().stream().noneMatch(type -> type.kind() == ColumnType.Kind.NUMBER);
    }

    /** Gives the number of rows that must be sent. If those are not all, they are the first of {@link #passing()}. */
    int select(int[] groups, int count, List<Vector> inputs) {
        if (!isOn) {
            return count;
        }
        start(groups, count);
        for (int index = 0; index < kept.size(); index++) {
            markNewPairs(index, count, inputs);
            if (pairBytes > mostBytes) {
                isOn = seenRows > ROWS_WORTH_A_PAIR * passedRows;
                forget();
                return count;
            }
        }
        int passed = 0;
        for (int row = 0; row < count; row++) {
            int isNew = passing[row];
            passing[passed] = row;
            passed += isNew;
        }
        seenRows += count;
        passedRows += passed;
        return passed;
    }

    private void start(int[] groups, int count) {
        if (ids.length < count) {
            ids = new int[count];
            passing = new int[count];
        }
        Arrays.fill(passing, 0, count, 0);
        groupCells.clear();
        groupCells.extend(count, 0);
        long[] cells = groupCells.unscaled();
        for (int row = 0; row < count; row++) {
            cells[row] = groups[row];
        }
    }

    /** Puts a 1 in {@link #passing} for each row whose pair no earlier batch had. */
    private void markNewPairs(int index, int count, List<Vector> inputs) {
        KeptValues values = kept.get(index);
        if (pairs.size() == index) {
            pairs.add(new GroupTable(Stream.concat(Stream.of(ColumnType.BIGINT), values.type().columns().stream())
                    .toList()));
            pairBytes += pairs.get(index).bytes();
        }
        List<Vector> columns = new ArrayList<>(List.of(groupCells));
        values.inputs.forEach(input -> columns.add(inputs.get(input)));
        GroupTable table = pairs.get(index);
        int lastKnown = table.size() - 1;
        pairBytes -= table.bytes();
        table.assign(columns, count, ids);
        pairBytes += table.bytes();
        for (int row = 0; row < count; row++) {
            passing[row] |= (lastKnown - ids[row]) >>> 31;
        }
    }

    int[] passing() {
        return passing;
    }

    /** Must be called before the groups' numbers come to stand for other groups. */
    void forget() {
        pairs.clear();
        pairBytes = 0;
        seenRows = 0;
        passedRows = 0;
    }

    long bytes() {
        return pairBytes + groupCells.bytes() + 8L * ids.length;
    }
}
