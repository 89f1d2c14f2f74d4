package dev.batchagg.aggregate.moments;

import dev.batchagg.column.ColumnType;
import dev.batchagg.column.Decimals;
import dev.batchagg.column.NumberVector;
import dev.batchagg.column.Vector;
import dev.batchagg.exact.Radix;
import dev.batchagg.group.GroupRuns;
import org.jspecify.annotations.Nullable;

/** The moments of exact numbers. A value with fewer fraction digits than the main scale is raised to it. */
final class DecimalMoments extends Moments {
    private final boolean fromText;

    DecimalMoments(ColumnType type, boolean sumsOnly) {
        super(Radix.DECIMAL, sumsOnly);
        fromText = type.kind() == ColumnType.Kind.NUMBER;
    }

    @Override
    int addRows(int[] groups, Vector values, int rows) {
        NumberVector numbers = (NumberVector) values;
        boolean atMainScale = numbers.isUniform() && numbers.scale() == slots.mainScale();
        if (!atMainScale || (fromText && numbers.scale() != 0)) {
            return addAtAnyScale(groups, numbers, rows);
        }
        if (sumsOnly && !numbers.mayHaveNulls() && GroupRuns.areLong(groups, rows)) {
            for (int from = 0, to; from < rows; from = to) {
                to = GroupRuns.end(groups, from, rows);
                Slot.addAllToSumOnly(slots.main(), groups[from] * Slot.LONGS, numbers.unscaled(), from, to);
            }
        } else if (sumsOnly) {
            addToSums(slots.main(), groups, numbers.unscaled(), numbers.nullsIfAny(), rows);
        } else {
            addToAll(slots.main(), groups, numbers.unscaled(), numbers.nullsIfAny(), rows);
        }
        return 0;
    }

    private static void addToAll(long[] main, int[] groups, long[] values, boolean @Nullable [] nulls, int rows) {
        for (int row = 0; row < rows; row++) {
            if (nulls == null || !nulls[row]) {
                Slot.add(main, groups[row] * Slot.LONGS, values[row]);
            }
        }
    }

    private static void addToSums(long[] main, int[] groups, long[] values, boolean @Nullable [] nulls, int rows) {
        for (int row = 0; row < rows; row++) {
            if (nulls == null || !nulls[row]) {
                Slot.addToSumOnly(main, groups[row] * Slot.LONGS, values[row]);
            }
        }
    }

    private int addAtAnyScale(int[] groups, NumberVector numbers, int rows) {
        long[] main = slots.main();
        long[] unscaled = numbers.unscaled();
        boolean[] marks = notPlain;
        int mainScale = slots.mainScale();
        int misses = 0;
        boolean[] nulls = numbers.nullsIfAny();
        short[] scales = numbers.isUniform() ? null : numbers.scales();
        int uniformScale = numbers.scale();
        for (int row = 0; row < rows; row++) {
            if (nulls != null && nulls[row]) {
                continue;
            }
            int group = groups[row];
            int scale = scales == null ? uniformScale : scales[row];
            int digits = mainScale - scale;
            if (digits >= 0 && Decimals.canRaise(unscaled[row], digits)) {
                if (!marks[group] && scale != 0) {
                    marks[group] = true;
                }
                Slot.add(main, group * Slot.LONGS, Decimals.raise(unscaled[row], digits));
            } else {
                addMiss(group, numbers, row);
                misses++;
            }
        }
        return misses;
    }

    @Override
    void addRowsAside(int[] groups, Vector values, int rows) {
        boolean[] nulls = values.nullsIfAny();
        for (int row = 0; row < rows; row++) {
            if (nulls == null || !nulls[row]) {
                addMiss(groups[row], (NumberVector) values, row);
            }
        }
    }

    private void addMiss(int group, NumberVector numbers, int row) {
        int scale = numbers.scale(row);
        if (scale == NumberVector.WIDE) {
            outliers(group).add(numbers.decimal(row));
            scale = numbers.decimal(row).scale();
        } else if (scale == NumberVector.INFINITE) {
            outliers(group).addNonFinite((double) numbers.unscaled()[row]);
        } else {
            addAside(group, numbers.unscaled()[row], scale);
        }
        notPlain[group] |= scale != 0;
    }

    @Override
    int scaleFor(Vector values, int row) {
        int scale = ((NumberVector) values).scale(row);
        return scale < NumberVector.INFINITE ? scale : slots.mainScale();
    }

    @Override
    boolean fits(Vector values, int row, int scale) {
        return ((NumberVector) values).fitsAt(row, scale);
    }

    @Override
    boolean isPlain(int group) {
        return fromText && !notPlain[group];
    }
}
