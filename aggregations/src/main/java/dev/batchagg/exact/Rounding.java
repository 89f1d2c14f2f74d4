package dev.batchagg.exact;

import dev.batchagg.column.ColumnType;
import dev.batchagg.column.DoubleVector;
import dev.batchagg.column.NumberVector;
import dev.batchagg.column.Vector;
import java.math.BigDecimal;

/** Exact values to results, rounded once. */
public final class Rounding {
    /** A double gives back the digits of every number below this. */
    private static final long SURE_DIGITS = 1_000_000_000_000_000L;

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

    /** Writes the double nearest to each cell. */
    public static void toDoubles(NumberVector numbers, double[] target) {
        if (numbers.isUniform() && numbers.scale() == 0) {
            long[] wholes = numbers.unscaled();
            for (int row = 0; row < numbers.size(); row++) {
                target[row] = (double) wholes[row];
            }
            return;
        }
        for (int row = 0; row < numbers.size(); row++) {
            target[row] = toDouble(numbers, row);
        }
    }

    /** Appends a cell as a double, and also in full if it has digits that the double would lose. */
    public static void appendAsResult(NumberVector numbers, int row, DoubleVector result) {
        if (numbers.isNull(row)) {
            result.appendNull();
            return;
        }
        double nearest = toDouble(numbers, row);
        result.append(nearest);
        boolean isShort = numbers.scale(row) != NumberVector.WIDE && numbers.unscaled()[row] / SURE_DIGITS == 0;
        if (!isShort) {
            BigDecimal value = numbers.decimal(row);
            if (value.scale() == 0
                    ? Math.abs(nearest) >= (double) Estimate.LARGEST_EXACT
                    : Double.isFinite(nearest) && BigDecimal.valueOf(nearest).compareTo(value) != 0) {
                result.keepInFull(result.size() - 1, value);
            }
        }
    }

    /** Appends a value as a double, or as an exact number at the scale of its type. */
    public static void append(Ratio value, ColumnType type, Vector result) {
        if (result instanceof DoubleVector doubles) {
            doubles.append(value.toDouble());
        } else if (type.equals(ColumnType.NUMBER)) {
            ((NumberVector) result)
                    .append(new BigDecimal(value.numerator()).divide(new BigDecimal(value.denominator())));
        } else {
            ((NumberVector) result).append(value.toDecimal(type.scale()));
        }
    }
}
