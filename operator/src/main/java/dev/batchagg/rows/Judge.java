package dev.batchagg.rows;

import dev.batchagg.column.Batch;
import dev.batchagg.column.ListVector;
import dev.batchagg.column.Vector;
import dev.batchagg.condition.Evaluator;
import dev.batchagg.condition.Truth;
import dev.batchagg.io.input.DirtyRows;
import dev.batchagg.io.input.Removal;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Finds the rows of a batch that are used. A row is dirty, else filtered out, else null, else used. */
final class Judge {
    private static final int NO_NULL = -1;

    private final Ledger ledger;
    private final @Nullable RemovedRows removed;
    private final @Nullable Evaluator filter;
    private final int[] required;
    private final int[] requiredInInput;
    private int[] used = new int[0];
    private int[] firstNulls = new int[0];

    Judge(RowRules rules, Ledger ledger, @Nullable RemovedRows removed) {
        this.ledger = ledger;
        this.removed = removed;
        filter = rules.filter() == null ? null : rules.filter().evaluator();
        required = rules.required().stream().mapToInt(Integer::intValue).toArray();
        requiredInInput = IntStream.of(required)
                .map(column -> rules.columns().get(column).index())
                .toArray();
    }

    /** Counts the batch's rows, and returns how many are used. */
    int judge(RowSource source, Batch batch) {
        int rows = batch.rows();
        if (used.length < rows) {
            used = new int[rows];
            firstNulls = new int[rows];
        }
        boolean anyNull = findNulls(batch);
        int count;
        if (anyNull || source.dirty().count() > 0) {
            count = judgeEach(
                    source, rows, filter == null ? null : filter.evaluate(batch), anyNull ? firstNulls : null);
        } else {
            count = filter == null ? rows : filter.select(batch, used);
            ledger.filtered(rows - count);
        }
        ledger.used(count);
        return count;
    }

    /** The rows that are used, in order, if they are fewer than all. */
    int[] used() {
        return used;
    }

    private int judgeEach(RowSource source, int rows, byte @Nullable [] truths, int @Nullable [] nulls) {
        DirtyRows dirty = source.dirty();
        int count = 0;
        for (int row = 0; row < rows; row++) {
            Removal reason = dirty.reason(row);
            if (reason != null) {
                remove(source, row, reason, source.dirtyColumn(row));
            } else if (truths != null && truths[row] != Truth.TRUE) {
                ledger.filtered(1);
            } else if (nulls != null && nulls[row] != NO_NULL) {
                remove(source, row, Removal.NULL, nulls[row]);
            } else {
                used[count++] = row;
            }
        }
        if (removed != null) {
            removed.flush();
        }
        return count;
    }

    private void remove(RowSource source, int row, Removal reason, int column) {
        ledger.removed(source, row, reason, column);
        if (removed != null) {
            removed.add(source, row, reason, column);
        }
    }

    /** Notes each row's first null among the required columns, if there is any. */
    private boolean findNulls(Batch batch) {
        boolean any = false;

        for (int i = required.length - 1; i >= 0; i--) {
            Vector column = batch.column(required[i]);
            if (column instanceof ListVector lists ? lists.mayLackValues() : column.mayHaveNulls()) {
                if (!any) {
                    Arrays.fill(firstNulls, 0, batch.rows(), NO_NULL);
                    any = true;
                }
                blameNulls(column, batch.rows(), requiredInInput[i]);
            }
        }
        return any;
    }

    private void blameNulls(Vector column, int rows, int blamed) {
        for (int row = 0; row < rows; row++) {
            if (column instanceof ListVector lists ? lists.values(row) == 0 : column.isNull(row)) {
                firstNulls[row] = blamed;
            }
        }
    }
}
