package dev.batchagg.aggregate.sketch;

import dev.batchagg.aggregate.AggregateFunction;
import dev.batchagg.aggregate.Aggregation;
import dev.batchagg.aggregate.Call;
import java.math.BigDecimal;

/** {@code approx_quantile(c, p)}: within 0.8% of {@code quantile(c, p)}. See {@link QuantileSketch}. */
public final class ApproxQuantile implements AggregateFunction {
    @Override
    public String name() {
        return "approx_quantile";
    }

    @Override
    public Aggregation bind(Call call) {
        call.requireNumbers();
        call.requireArguments(1);
        BigDecimal fraction = call.arguments().get(0);
        if (fraction.signum() < 0 || fraction.compareTo(BigDecimal.ONE) > 0) {
            throw call.invalid("the fraction must be from 0 to 1, not " + fraction + ".");
        }
        return new SketchedQuantile(call.type(), fraction, Call.MedianMethod.MIDPOINT);
    }
}
