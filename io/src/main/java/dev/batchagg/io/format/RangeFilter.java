package dev.batchagg.io.format;

import dev.batchagg.column.Vector;
import dev.batchagg.expression.Expression;
import dev.batchagg.expression.predicate.CellTest;
import dev.batchagg.expression.predicate.Match;
import dev.batchagg.expression.range.Outcomes;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Rules out rows from what is known about their values, without reading them. */
public interface RangeFilter extends Serializable {
    RangeFilter NONE = bounds -> true;

    /** Rules out the rows that a condition rejects. The reader has its first so many columns. */
    static RangeFilter of(Expression filter, int columns) {
        List<ColumnTest> tests = new ArrayList<>();
        for (Expression conjunct : filter.conjuncts()) {
            CellTest test = Match.testOf(conjunct);
            if (test != null
                    && conjunct.operands().get(0) instanceof Expression.Column column
                    && !column.type().isList()
                    && column.index() < columns) {
                tests.add(new ColumnTest(column.index(), test));
            }
        }
        // A pattern is the slowest test, so it gets only the rows that the others leave.
        tests.sort(Comparator.comparing(test -> searchesText(test.test())));
        RangeFilter ranges = bounds -> Outcomes.of(filter, bounds::of).mayBeTrue();
        return ranges.with(tests);
    }

    private static boolean searchesText(CellTest test) {
        return test instanceof CellTest.Opposite opposite
                ? searchesText(opposite.test())
                : test instanceof CellTest.Like;
    }

    /**
     * Whether a row within these bounds could pass the job's filters.
     *
     * @param bounds for a column of the batch: null if nothing is known, else a vector of the column's type with the
     *     least value, the greatest and then, unless no cell is null, a null. If all are null, so are the first two.
     */
    boolean mayMatch(Bounds bounds);

    /** Tests of single columns, none of them a list. The filters reject a row unless it passes them all. */
    default List<ColumnTest> tests() {
        return List.of();
    }

    /** The same filter, with such tests. */
    default RangeFilter with(List<ColumnTest> tests) {
        return new Tested(this, tests);
    }

    /** A test of a column of the batch. */
    record ColumnTest(int column, CellTest test) implements Serializable {}

    /** A filter that can rule out single rows too. */
    record Tested(RangeFilter ranges, List<ColumnTest> tests) implements RangeFilter {
        @Override
        public boolean mayMatch(Bounds bounds) {
            return ranges.mayMatch(bounds);
        }
    }

    /** What is known about each column. */
    interface Bounds {
        @Nullable
        Vector of(int column);
    }
}
