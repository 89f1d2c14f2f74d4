package dev.batchagg.kernel;

import dev.batchagg.column.Vector;
import java.util.Arrays;
import java.util.List;

/** Collects rows until there are enough for each partition to get a chunk of useful size. */
final class RowBuffer {
    /** Fewer rows in a chunk and its headers start to count. */
    private static final int ROWS_FOR_EACH_PARTITION = 512;

    /** Fewer rows will do once their text is this long. */
    private static final long TEXT_FOR_EACH_PARTITION = 4 << 20;

    private final BlockLayout layout;
    private final OpenBlocks blocks;

    private final long budget;
    private final long mostText;
    private final List<Vector> columns;
    private final RepeatFilter repeats;
    private int[] groups = new int[0];
    private boolean folded;
    private int rows;
    private int fullAt;
    private long bytes;
    private long text;

    RowBuffer(BlockLayout layout, OpenBlocks blocks, int partitions, long budget) {
        this.layout = layout;
        this.blocks = blocks;

        this.budget = budget;
        mostText = Math.min(budget / 2, partitions * TEXT_FOR_EACH_PARTITION);
        columns = layout.inputs().stream().map(Vector::of).toList();
        fullAt = partitions * ROWS_FOR_EACH_PARTITION;
        repeats = new RepeatFilter(layout, budget / 4);
    }

    /** Adds rows that are in the states already, of which only the kept inputs matter. */
    void addFolded(int[] rowGroups, int count, List<Vector> inputs) {
        if (layout.kept.isEmpty()) {
            return;
        }
        int passed = repeats.select(rowGroups, count, inputs);
        if (passed == count) {
            add(rowGroups, count, inputs, /* areFolded= */ true);
        } else if (passed > 0) {
            addFolded(rowGroups, repeats.passing(), passed, inputs);
        }
    }

    private void addFolded(int[] rowGroups, int[] passing, int count, List<Vector> inputs) {
        List<Vector> selected = inputs.stream().map(Vector::emptyCopy).toList();
        for (int input = 0; input < inputs.size(); input++) {
            if (layout.isKept(input)) {
                selected.get(input).appendRows(inputs.get(input), passing, 0, count);
            }
        }
        int[] selectedGroups = new int[count];
        Arrays.setAll(selectedGroups, row -> rowGroups[passing[row]]);
        add(selectedGroups, count, selected, /* areFolded= */ true);
    }

    void addUnfolded(int[] rowGroups, int count, List<Vector> inputs) {
        add(rowGroups, count, inputs, /* areFolded= */ false);
    }

    private void add(int[] rowGroups, int count, List<Vector> inputs, boolean areFolded) {
        if (rows + count > fullAt || areFolded != folded) {
            flush();
        }
        folded = areFolded;
        if (count >= fullAt) {
            blocks.addRows(rowGroups, count, inputs, folded);
            return;
        }
        if (groups.length < rows + count) {
            groups = Arrays.copyOf(groups, 2 * (rows + count));
        }
        System.arraycopy(rowGroups, 0, groups, rows, count);
        rows += count;
        long before = bytes;
        bytes = 4L * groups.length;
        for (int input = 0; input < columns.size(); input++) {
            if (!folded || layout.isKept(input)) {
                columns.get(input).appendRange(inputs.get(input), 0, count);
                text += inputs.get(input).textBytes(0, count);
            }
            bytes += columns.get(input).bytes();
        }
        if (bytes > budget && bytes > before) {
            fullAt = rows;
            flush();
        } else if (text > mostText) {
            flush();
        }
    }

    /** Hands on all rows, before the groups are numbered afresh. */
    void endRound() {
        flush();
        repeats.forget();
    }

    private void flush() {
        if (rows > 0) {
            blocks.addRows(groups, rows, columns, folded);
            columns.forEach(Vector::clear);
            rows = 0;
            text = 0;
        }
    }

    long bytes() {
        return bytes + repeats.bytes();
    }
}
