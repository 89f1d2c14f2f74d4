package dev.batchagg.aggregate.moments;

import static java.util.Objects.requireNonNull;

import dev.batchagg.aggregate.Fold;
import dev.batchagg.column.ColumnType;
import dev.batchagg.column.DoubleVector;
import dev.batchagg.column.Vector;
import dev.batchagg.exact.Estimate;
import dev.batchagg.exact.Ratio;
import org.jspecify.annotations.Nullable;

/** An aggregation that is worked out from {@link Moments}. */
interface MomentFold extends Fold<Moments> {
    ColumnType inputType();

    /** Appends the result of a group that has enough values. */
    void append(GroupMoments moments, Vector result);

    /** The result of a group that has enough values before rounding, or null if it is no fraction. */
    @Nullable
    Ratio exact(GroupMoments moments);

    /** With fewer values than this, the result is null. */
    default int leastCount() {
        return 1;
    }

    /** Whether the result of cells that were written as plain digits is a whole number, and so must not round. */
    default boolean keepsPlainDigits() {
        return false;
    }

    @Override
    default String stateName() {
        return Moments.stateName(inputType());
    }

    @Override
    default Moments newState() {
        return Moments.of(inputType());
    }

    @Override
    default void finish(Moments state, int group, Vector result) {
        GroupMoments moments = state.group(group);
        if (moments.count() < leastCount()) {
            result.appendNull();
            return;
        }
        append(moments, result);
        if (keepsPlainDigits() && state.isPlain(group)) {
            DoubleVector doubles = (DoubleVector) result;
            int row = doubles.size() - 1;
            if (Math.abs(doubles.values()[row]) >= (double) Estimate.LARGEST_EXACT) {
                doubles.keepInFull(row, requireNonNull(exact(moments)).toDecimal(0));
            }
        }
    }

    @Override
    default @Nullable Ratio exact(Moments state, int group) {
        GroupMoments moments = state.group(group);
        return moments.count() < leastCount() ? null : exact(moments);
    }
}
