package dev.batchagg.condition;

import static java.util.Objects.requireNonNull;

import dev.batchagg.column.ColumnType;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/**
 * Proves that a condition is true for no row, by finding two of its parts that rule each other out. What it cannot
 * prove, it takes to be possible.
 *
 * @param types of the condition's columns
 * @param isTrusted whether a proof may rest on a column
 */
public record Contradictions(IntFunction<ColumnType> types, IntPredicate isTrusted) {
    private static final Comparator<String> BY_CODE_POINT = (one, other) ->
            Arrays.compare(one.codePoints().toArray(), other.codePoints().toArray());

    /** The values between two ends, of which a null one is open. */
    private record Range<T>(CellTest.@Nullable End<T> low, CellTest.@Nullable End<T> high) {}

    public boolean isNeverTrue(Condition condition) {
        Condition plain = withNotInside(condition);
        return exclude(plain, plain);
    }

    /** De Morgan's laws hold with unknowns too. */
    private Condition withNotInside(Condition condition) {
        if (condition instanceof Condition.And and) {
            return new Condition.And(
                    and.operands().stream().map(this::withNotInside).toList());
        }
        if (condition instanceof Condition.Or or) {
            return new Condition.Or(
                    or.operands().stream().map(this::withNotInside).toList());
        }
        return condition instanceof Condition.Not not ? negated(withNotInside(not.operand())) : condition;
    }

    private Condition negated(Condition plain) {
        if (plain instanceof Condition.And and) {
            return new Condition.Or(and.operands().stream().map(this::negated).toList());
        }
        if (plain instanceof Condition.Or or) {
            return new Condition.And(or.operands().stream().map(this::negated).toList());
        }
        if (plain instanceof Condition.Match match
                && !types.apply(match.column()).isList()) {
            return new Condition.Match(match.column(), opposite(match.test()));
        }
        return plain instanceof Condition.Not not ? not.operand() : new Condition.Not(plain);
    }

    private static CellTest opposite(CellTest test) {
        return test instanceof CellTest.Opposite opposite ? opposite.test() : new CellTest.Opposite(test);
    }

    /** Whether no row makes both true. */
    private boolean exclude(Condition one, Condition other) {
        if (one instanceof Condition.Or or) {
            return or.operands().stream().allMatch(operand -> exclude(operand, other));
        }
        if (other instanceof Condition.Or || (other instanceof Condition.And && !(one instanceof Condition.And))) {
            return exclude(other, one);
        }
        if (one instanceof Condition.And and) {
            return and.operands().stream().anyMatch(operand -> exclude(operand, other));
        }
        return one.columns().allMatch(isTrusted)
                && (negated(one).equals(other) || rulesOut(one, other) || rulesOut(other, one));
    }

    private boolean rulesOut(Condition one, Condition other) {
        if (!(one instanceof Condition.Match match)) {
            return false;
        }
        if (other instanceof Condition.IsNull isNull) {
            return isNull.column() == match.column();
        }
        ColumnType type = types.apply(match.column());
        if (!(other instanceof Condition.Match second) || second.column() != match.column() || type.isList()) {
            return false;
        }
        Comparator<BigDecimal> byValue = type.isFloating()
                ? Comparator.comparingDouble(value -> value.doubleValue() + 0.0)
                : Comparator.naturalOrder();
        return type.isBytes()
                ? areApart(match.test(), second.test(), Contradictions::texts, BY_CODE_POINT)
                : areApart(match.test(), second.test(), Contradictions::numbers, byValue);
    }

    private static <T> boolean areApart(
            CellTest one, CellTest other, Function<CellTest, Optional<List<Range<T>>>> ranges, Comparator<T> order) {
        List<Range<T>> first = passing(one, ranges, order);
        List<Range<T>> second = passing(other, ranges, order);
        return first.stream()
                .allMatch(left ->
                        second.stream().allMatch(right -> isBelow(left, right, order) || isBelow(right, left, order)));
    }

    /** Ranges that hold at least every value that passes. */
    private static <T> List<Range<T>> passing(
            CellTest test, Function<CellTest, Optional<List<Range<T>>>> ranges, Comparator<T> order) {
        Optional<List<Range<T>>> known = test instanceof CellTest.Opposite opposite
                ? ranges.apply(opposite.test()).map(failing -> gaps(failing, order))
                : ranges.apply(test);
        return known.orElse(List.of(new Range<>(null, null)));
    }

    /** What lies outside one range, or between single values. */
    private static <T> List<Range<T>> gaps(List<Range<T>> ranges, Comparator<T> order) {
        List<Range<T>> gaps = new ArrayList<>();
        CellTest.End<T> from = null;
        for (Range<T> range : ranges.stream()
                .sorted(Comparator.comparing(each -> requireNonNull(each.low).value(), order))
                .toList()) {
            if (range.low != null) {
                gaps.add(new Range<>(from, new CellTest.End<>(range.low.value(), !range.low.included())));
            }
            if (range.high == null) {
                return gaps;
            }
            from = new CellTest.End<>(range.high.value(), !range.high.included());
        }
        gaps.add(new Range<>(from, null));
        return gaps;
    }

    private static <T> boolean isBelow(Range<T> one, Range<T> other, Comparator<T> order) {
        if (one.high == null || other.low == null) {
            return false;
        }
        int comparison = order.compare(one.high.value(), other.low.value());
        return comparison < 0 || (comparison == 0 && !(one.high.included() && other.low.included()));
    }

    private static Optional<List<Range<BigDecimal>>> numbers(CellTest test) {
        if (test instanceof CellTest.NumberRange range) {
            return Optional.of(List.of(new Range<>(range.low(), range.high())));
        }
        return test instanceof CellTest.NumberSet set ? Optional.of(points(set.values())) : Optional.empty();
    }

    private static Optional<List<Range<String>>> texts(CellTest test) {
        if (test instanceof CellTest.TextRange range) {
            return Optional.of(List.of(new Range<>(range.low(), range.high())));
        }
        return test instanceof CellTest.TextSet set ? Optional.of(points(set.values())) : Optional.empty();
    }

    private static <T> List<Range<T>> points(List<T> values) {
        return values.stream()
                .map(value -> new CellTest.End<>(value, true))
                .map(end -> new Range<>(end, end))
                .toList();
    }
}
