package dev.batchagg.aggregate.sketch;

import dev.batchagg.aggregate.AggregateFunction;
import dev.batchagg.aggregate.Aggregation;
import dev.batchagg.aggregate.Call;

/** {@code approx_quantile(c, p)}: within 0.8% of {@code quantile(c, p)}. See {@link QuantileSketch}. */
public final class ApproxQuantile implements AggregateFunction {
    @Override
    public String name() {
        return "approx_quantile";
    }

    @Override
    public Aggregation bind(Call call) {
        call.requireNumbers();
        return new SketchedQuantile(call.type(), call.fraction(), Call.MedianMethod.MIDPOINT);
    }
}
