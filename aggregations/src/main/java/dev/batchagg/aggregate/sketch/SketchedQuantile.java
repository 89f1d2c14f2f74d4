package dev.batchagg.aggregate.sketch;

import dev.batchagg.aggregate.Call;
import dev.batchagg.aggregate.Fold;
import dev.batchagg.column.ColumnType;
import dev.batchagg.column.DoubleVector;
import dev.batchagg.column.NumberVector;
import dev.batchagg.column.Vector;
import dev.batchagg.exact.Ratio;
import dev.batchagg.exact.Rounding;
import java.math.BigDecimal;
import java.math.MathContext;

/** The quantile at rank (n - 1) p of a {@link QuantileSketch}. Between two ranks it is linear, or the lower one. */
record SketchedQuantile(ColumnType type, BigDecimal fraction, Call.MedianMethod method)
        implements Fold<Sketches<QuantileSketch>> {
    /** Every decimal of this many digits can be had back from its nearest double. */
    private static final MathContext WRITTEN_DIGITS = new MathContext(15);

    @Override
    public ColumnType resultType() {
        return ColumnType.DOUBLE;
    }

    @Override
    public String stateName() {
        return "leading_bits";
    }

    @Override
    public Sketches<QuantileSketch> newState() {
        return new Sketches<>(QuantileSketch::new, SketchedQuantile::bits);
    }

    private static long bits(Vector cells, int row) {
        double value = cells instanceof DoubleVector doubles
                ? doubles.values()[row]
                : Rounding.toDouble((NumberVector) cells, row);
        return Double.doubleToRawLongBits(value + 0.0);
    }

    @Override
    public void finish(Sketches<QuantileSketch> state, int group, Vector result) {
        QuantileSketch sketch = state.of(group);
        if (sketch == null) {
            result.appendNull();
        } else {
            ((DoubleVector) result).append(estimate(sketch));
        }
    }

    private double estimate(QuantileSketch sketch) {
        BigDecimal position = fraction.multiply(BigDecimal.valueOf(sketch.count() - 1));
        long rank = position.longValue();
        BigDecimal weight = position.subtract(BigDecimal.valueOf(rank));
        QuantileSketch.Neighbours values = sketch.at(rank);
        if (weight.signum() == 0 || method == Call.MedianMethod.LOWER || values.lower() == values.upper()) {
            return values.lower();
        }
        if (Double.isInfinite(values.lower()) || Double.isInfinite(values.upper())) {
            return values.lower() + values.upper();
        }
        BigDecimal lower = asWritten(values.lower());
        return Ratio.of(lower.add(asWritten(values.upper()).subtract(lower).multiply(weight)))
                .toDouble();
    }

    /** Recovers a decimal from its double, so that the median of 0.1 and 0.2 is 0.15, as the exact one is. */
    private BigDecimal asWritten(double value) {
        BigDecimal exact = new BigDecimal(value);
        if (type.isFloating()) {
            return exact;
        }
        BigDecimal written = exact.round(WRITTEN_DIGITS);
        return Ratio.of(written).toDouble() == value ? written : exact;
    }
}
