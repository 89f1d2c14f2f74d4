package dev.batchagg.column;

import java.math.BigDecimal;
import java.math.RoundingMode;

/** Brings exact numbers to the scale and the range of a type, and never rounds them. */
public final class FixedPoint {
    private FixedPoint() {}

    /** Whether a type of integers, decimals or times holds a cell exactly. */
    public static boolean fits(NumberVector cells, int row, ColumnType type) {
        long largest = type.largestUnscaled();
        if (cells.fitsAt(row, type.scale())) {
            long value = cells.unscaledAt(row, type.scale());
            return value <= largest && value >= leastUnscaled(type);
        }
        if (cells.isInfinite(row)) {
            return false;
        }
        BigDecimal value = cells.decimal(row);
        BigDecimal scaled = value.setScale(type.scale(), RoundingMode.DOWN);
        return scaled.compareTo(value) == 0
                && (type.kind() == ColumnType.Kind.DECIMAL
                        ? scaled.precision() <= type.precision()
                        : scaled.unscaledValue().bitLength() <= Long.SIZE - Long.numberOfLeadingZeros(largest));
    }

    /** Whether all cells are longs at the type's scale and within its range, which spares asking for each. */
    public static boolean allFit(NumberVector cells, ColumnType type) {
        long largest = type.largestUnscaled();
        long least = leastUnscaled(type);
        long[] values = cells.unscaled();
        for (int row = 0; least > Long.MIN_VALUE && row < cells.size(); row++) {
            if (values[row] > largest || values[row] < least) {
                return false;
            }
        }
        return cells.isUniform() && cells.scale() == type.scale();
    }

    private static long leastUnscaled(ColumnType type) {
        long largest = type.largestUnscaled();
        return type.kind() == ColumnType.Kind.DECIMAL && largest < Long.MAX_VALUE ? -largest : -largest - 1;
    }

    /** Appends a cell at a scale that holds it. */
    public static void append(NumberVector cells, int row, int scale, NumberVector target) {
        if (cells.fitsAt(row, scale)) {
            target.append(cells.unscaledAt(row, scale), scale);
        } else {
            target.append(cells.decimal(row).setScale(scale, RoundingMode.UNNECESSARY));
        }
    }
}
