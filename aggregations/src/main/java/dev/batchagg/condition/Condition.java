package dev.batchagg.condition;

import dev.batchagg.column.ColumnType;
import dev.batchagg.column.Vector;
import java.io.Serializable;
import java.time.ZoneId;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A filter whose columns are positions in a batch. It follows SQL's three-valued logic, except on lists: a test of a
 * list is true if any element passes, and otherwise false.
 */
public sealed interface Condition extends Serializable {
    /** One of {@link Truth}'s values, for every row. */
    record Constant(byte truth) implements Condition {}

    record And(List<Condition> operands) implements Condition {}

    record Or(List<Condition> operands) implements Condition {}

    record Not(Condition operand) implements Condition {}

    /** A list is null when it has no element but nulls. */
    record IsNull(int column) implements Condition {}

    record Match(int column, CellTest test) implements Condition {}

    /**
     * Compares two columns that are both text, both numbers or both times.
     *
     * @param zone where a date or a wall-clock time is, when it meets a time of another kind
     */
    record Compare(Operand left, Comparison comparison, Operand right, ZoneId zone) implements Condition {}

    /** A column and its type. */
    record Operand(int column, ColumnType type) implements Serializable {}

    /** The columns that it reads, some perhaps more than once. */
    default IntStream columns() {
        if (this instanceof And and) {
            return and.operands().stream().flatMapToInt(Condition::columns);
        }
        if (this instanceof Or or) {
            return or.operands().stream().flatMapToInt(Condition::columns);
        }
        if (this instanceof Not not) {
            return not.operand().columns();
        }
        if (this instanceof Compare compare) {
            return IntStream.of(compare.left().column(), compare.right().column());
        }
        if (this instanceof Match match) {
            return IntStream.of(match.column());
        }
        return this instanceof IsNull isNull ? IntStream.of(isNull.column()) : IntStream.empty();
    }

    /** A new evaluator, for one thread. */
    default Evaluator evaluator() {
        return new Evaluator(this);
    }

    /**
     * Whether a row within these bounds could make the condition true.
     *
     * @param bounds for a column: null if nothing is known, else its least value, its greatest and then, unless no
     *     cell is null, a null. If all are null, so are the first two.
     */
    default boolean mayMatch(IntFunction<@Nullable Vector> bounds) {
        return Outcomes.of(this, bounds).mayBeTrue();
    }
}
