package dev.batchagg.aggregate;

import dev.batchagg.column.Vector;
import dev.batchagg.exact.Ratio;
import org.jspecify.annotations.Nullable;

/** An aggregation that needs all of a group's values. Those over one column share one copy and one pass. */
public non-sealed interface Holistic extends Aggregation {
    /** How many of its inputs make one value. Of such tuples, only counts can be asked for. */
    default int columns() {
        return 1;
    }

    /** Whether the next input is a weight, which is finite and not negative. A row with a weight of zero is left out. */
    default boolean isWeighted() {
        return false;
    }

    /** Whether {@link ValueSummary#mode()} is needed. */
    default boolean needsMode() {
        return false;
    }

    /** Whether {@link ValueSummary#middleRow} is needed. Only for numbers. */
    default boolean needsMiddle() {
        return false;
    }

    /** Whether {@link ValueSummary#distinct()} is needed. */
    default boolean needsDistinct() {
        return false;
    }

    /** Whether the result is the same if a value that a group has had is left out. {@link ValueSummary#count()} may then be less. */
    default boolean ignoresRepeats() {
        return false;
    }

    /** The rank, from 0, that is needed among this many values (at least one), or -1. The next rank comes with it. */
    default long rank(long count) {
        return -1;
    }

    /** Appends a group's result, or a null, to a vector of the result's type. */
    void finish(ValueSummary values, Vector result);

    /** The result before rounding, for arithmetic in {@code --aggregate}. Null stands for the finished value. */
    default @Nullable Ratio exact(ValueSummary values) {
        return null;
    }
}
