package dev.batchagg.rows;

import dev.batchagg.column.Batch;
import dev.batchagg.column.ListVector;
import dev.batchagg.column.Vector;
import dev.batchagg.condition.ColumnTester;
import dev.batchagg.condition.Truth;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** One key that is a list: which of a row's elements make groups, and the column of them that the kernel gets. */
final class ListKey {
    /** Up to this many values, comparing each with each is quicker than a set. */
    private static final int FEW_VALUES = 32;

    /** Stands for the null that a list with no values is grouped under. */
    private static final int NO_ELEMENT = -1;

    private final int column;
    private final String name;
    private final boolean dropsDuplicates;
    private final @Nullable ColumnTester keeper;
    private final Vector piece;
    private ListVector lists;
    private byte[] kept = new byte[0];
    private int[] values = new int[1];
    private int count;
    private int[] picked = new int[0];

    ListKey(RowRules rules, RowRules.Key key) {
        column = key.column();
        name = rules.name(column);
        dropsDuplicates = rules.lists().dropsDuplicates();
        keeper = key.kept() == null ? null : new ColumnTester(key.kept());
        lists = (ListVector) Vector.of(rules.type(column));
        piece = lists.elements().emptyCopy();
    }

    String name() {
        return name;
    }

    void start(Batch batch, int pieceRows) {
        lists = (ListVector) batch.column(column);
        Vector elements = lists.elements();
        if (picked.length < pieceRows) {
            picked = new int[pieceRows];
        }
        if (keeper != null) {
            if (kept.length < elements.size()) {
                kept = new byte[2 * elements.size()];
            }
            keeper.test(elements, elements.size(), kept);
        }
    }

    /** Finds the values of a row's list, and returns how many groups they make, which is at least one. */
    int open(int row) {
        Vector elements = lists.elements();
        int from = lists.start(row);
        int to = lists.end(row);
        if (values.length < to - from) {
            values = new int[to - from];
        }
        Set<Integer> seen = dropsDuplicates && to - from > FEW_VALUES
                ? new TreeSet<>((one, other) -> elements.compare(one, elements, other))
                : null;
        count = 0;
        for (int element = from; element < to; element++) {
            boolean wanted = keeper == null ? !elements.isNull(element) : kept[element] == Truth.TRUE;
            if (wanted && (!dropsDuplicates || (seen == null ? isNew(elements, element) : seen.add(element)))) {
                values[count++] = element;
            }
        }
        if (count == 0) {
            values[count++] = NO_ELEMENT;
        }
        return count;
    }

    private boolean isNew(Vector elements, int element) {
        for (int i = 0; i < count; i++) {
            if (elements.compare(values[i], elements, element) == 0) {
                return false;
            }
        }
        return true;
    }

    /**
     * Puts one value of the open row in a row of the piece. Combinations are numbered with one digit for each list.
     *
     * @return the digits that are left for the other lists
     */
    int pick(int combination, int pieceRow) {
        if (combination < count) {
            picked[pieceRow] = values[combination];
            return 0;
        }
        picked[pieceRow] = values[combination % count];
        return combination / count;
    }

    /** The values that were picked for a piece of this many rows. */
    Vector piece(int rows) {
        piece.clear();
        for (int from = 0; from < rows; ) {
            int to = from;
            while (to < rows && picked[to] != NO_ELEMENT) {
                to++;
            }
            if (to > from) {
                piece.appendRows(lists.elements(), picked, from, to);
            }
            if (to < rows) {
                piece.appendNull();
            }
            from = to + 1;
        }
        return piece;
    }

    long bytes() {
        return piece.bytes() + kept.length + 4L * (values.length + picked.length);
    }
}
