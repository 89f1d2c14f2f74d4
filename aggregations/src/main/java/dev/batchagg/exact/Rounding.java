package dev.batchagg.exact;

import dev.batchagg.column.ColumnType;
import dev.batchagg.column.DoubleVector;
import dev.batchagg.column.NumberVector;
import dev.batchagg.column.Vector;
import java.math.BigDecimal;

/** Exact values to results, rounded once. */
public final class Rounding {
    private Rounding() {}

    /** The double nearest to {@code unscaled / 10^scale}. */
    public static double toDouble(long unscaled, int scale) {
        double quick = Estimate.roundDecimal(unscaled, scale);
        return Double.isNaN(quick)
                ? Ratio.of(BigDecimal.valueOf(unscaled, scale)).toDouble()
                : quick;
    }

    /** The double nearest to a cell. */
    public static double toDouble(NumberVector numbers, int row) {
        int scale = numbers.scale(row);
        return scale < NumberVector.INFINITE
                ? toDouble(numbers.unscaled()[row], scale)
                : Ratio.of(numbers, row).toDouble();
    }

    /** Appends a value as a double, or as an exact number at the scale of its type. */
    public static void append(Ratio value, ColumnType type, Vector result) {
        if (result instanceof DoubleVector doubles) {
            doubles.append(value.toDouble());
        } else {
            ((NumberVector) result).append(value.toDecimal(type.scale()));
        }
    }
}
