package dev.batchagg.condition;

import dev.batchagg.column.Batch;
import dev.batchagg.column.ListVector;
import dev.batchagg.column.Vector;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** What a condition could be for rows of which only bounds are known. It errs towards "could". */
record Outcomes(boolean mayBeTrue, boolean mayBeFalse) {
    private static final Outcomes ANY = new Outcomes(true, true);
    private static final int LEAST = 0;
    private static final int GREATEST = 1;

    static Outcomes of(Condition condition, IntFunction<@Nullable Vector> bounds) {
        if (condition instanceof Condition.Constant constant) {
            return of(constant.truth());
        }
        if (condition instanceof Condition.Not not) {
            return of(not.operand(), bounds).opposite();
        }
        if (condition instanceof Condition.And and) {
            return and.operands().stream().map(operand -> of(operand, bounds)).reduce(of(Truth.TRUE), Outcomes::and);
        }
        if (condition instanceof Condition.Or or) {
            return or.operands().stream()
                    .map(operand -> of(operand, bounds).opposite())
                    .reduce(of(Truth.TRUE), Outcomes::and)
                    .opposite();
        }
        if (condition instanceof Condition.IsNull isNull) {
            Vector known = bounds.apply(isNull.column());
            return known == null || known instanceof ListVector
                    ? ANY
                    : new Outcomes(known.size() > 2 || known.isNull(LEAST), !known.isNull(LEAST));
        }
        if (condition instanceof Condition.Match match) {
            Vector known = bounds.apply(match.column());
            if (known == null || known instanceof ListVector) {
                return ANY;
            }
            return isOneValue(known) ? of(truth(match.test(), known, LEAST)) : between(match.test(), known);
        }
        return compare((Condition.Compare) condition, bounds);
    }

    private static Outcomes of(byte truth) {
        return new Outcomes(truth == Truth.TRUE, truth == Truth.FALSE);
    }

    private Outcomes opposite() {
        return new Outcomes(mayBeFalse, mayBeTrue);
    }

    private Outcomes and(Outcomes other) {
        return new Outcomes(mayBeTrue && other.mayBeTrue, mayBeFalse || other.mayBeFalse);
    }

    private static boolean isOneValue(@Nullable Vector known) {
        return known != null
                && !(known instanceof ListVector)
                && (known.isNull(LEAST) || known.compare(LEAST, known, GREATEST) == 0);
    }

    private static Outcomes compare(Condition.Compare compare, IntFunction<@Nullable Vector> bounds) {
        Vector left = bounds.apply(compare.left().column());
        Vector right = bounds.apply(compare.right().column());
        if (left == null || right == null || !isOneValue(left) || !isOneValue(right)) {
            return ANY;
        }
        Condition adjacent = new Condition.Compare(
                new Condition.Operand(0, compare.left().type()),
                compare.comparison(),
                new Condition.Operand(1, compare.right().type()),
                compare.zone());
        return of(adjacent.evaluator().evaluate(new Batch(List.of(left, right), 1))[0]);
    }

    private static Outcomes between(CellTest test, Vector known) {
        if (test instanceof CellTest.Opposite opposite) {
            return between(opposite.test(), known).opposite();
        }
        if (test instanceof CellTest.NumberRange range) {
            return range(
                    new CellTest.NumberRange(range.low(), null), new CellTest.NumberRange(null, range.high()), known);
        }
        if (test instanceof CellTest.TextRange range) {
            return range(new CellTest.TextRange(range.low(), null), new CellTest.TextRange(null, range.high()), known);
        }
        if (test instanceof CellTest.NumberSet set) {
            return points(set.values(), CellTest::of, known);
        }
        return test instanceof CellTest.TextSet set ? points(set.values(), CellTest::of, known) : ANY;
    }

    private static <T> Outcomes points(List<T> values, BiFunction<Comparison, T, CellTest> test, Vector known) {
        return new Outcomes(
                values.stream()
                        .anyMatch(value -> passes(test.apply(Comparison.GREATER_OR_EQUAL, value), known, GREATEST)
                                && passes(test.apply(Comparison.LESS_OR_EQUAL, value), known, LEAST)),
                true);
    }

    private static Outcomes range(CellTest aboveLow, CellTest belowHigh, Vector known) {
        return new Outcomes(
                passes(aboveLow, known, GREATEST) && passes(belowHigh, known, LEAST),
                !passes(aboveLow, known, LEAST) || !passes(belowHigh, known, GREATEST));
    }

    private static boolean passes(CellTest test, Vector known, int row) {
        return truth(test, known, row) == Truth.TRUE;
    }

    private static byte truth(CellTest test, Vector known, int row) {
        byte[] truths = new byte[GREATEST + 1];
        new ColumnTester(test).test(known, truths.length, truths);
        return truths[row];
    }
}
