package dev.batchagg.stage.arrange;

import dev.batchagg.column.Batch;
import dev.batchagg.column.DoubleVector;
import dev.batchagg.column.NumberVector;
import dev.batchagg.column.Vector;
import java.util.List;

/** The numbers that a row's order starts with. They rule out most rows of a top N before any sort key is made. */
final class NumericCutoff {
    private final RowOrder.Term[] terms;
    private final Vector[] cells;

    NumericCutoff(RowOrder order, Batch batch, int row) {
        List<RowOrder.Term> leading = order.terms().stream()
                .takeWhile(term -> isNumber(batch.column(term.column()), row))
                .toList();
        terms = leading.toArray(RowOrder.Term[]::new);
        cells = new Vector[terms.length];
        for (int term = 0; term < terms.length; term++) {
            cells[term] = batch.column(terms[term].column()).emptyCopy();
            cells[term].append(batch.column(terms[term].column()), row);
        }
    }

    /** Sort keys take the two zeros of a double as equal, and all that round to an infinity. */
    private static boolean isNumber(Vector column, int row) {
        return !column.isNull(row)
                && (column instanceof NumberVector
                        || (column instanceof DoubleVector doubles
                                && doubles.values()[row] != 0
                                && Double.isFinite(doubles.values()[row])));
    }

    /** Writes the rows that are not known to come after this one, and returns how many there are. */
    int select(Batch batch, int[] rows) {
        Vector[] columns = new Vector[terms.length];
        for (int term = 0; term < terms.length; term++) {
            columns[term] = batch.column(terms[term].column());
        }
        int count = 0;
        for (int row = 0; row < batch.rows(); row++) {
            if (!comesAfter(columns, row)) {
                rows[count++] = row;
            }
        }
        return count;
    }

    private boolean comesAfter(Vector[] columns, int row) {
        for (int term = 0; term < columns.length; term++) {
            if (columns[term].isNull(row)) {
                return true;
            }
            int order = columns[term].compare(row, cells[term], 0);
            if (order != 0) {
                return terms[term].descending() == order < 0;
            }
        }
        return false;
    }
}
