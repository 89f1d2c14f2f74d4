package dev.batchagg.aggregate.sketch;

import dev.batchagg.aggregate.AggregateFunction;
import dev.batchagg.aggregate.Aggregation;
import dev.batchagg.aggregate.Call;
import java.math.BigDecimal;

/** {@code approx_median(c)}: within 0.8% of {@code median(c)}. See {@link QuantileSketch}. */
public final class ApproxMedian implements AggregateFunction {
    @Override
    public String name() {
        return "approx_median";
    }

    @Override
    public Aggregation bind(Call call) {
        call.requireNumbers();
        call.requireArguments(0);
        return new SketchedQuantile(call.type(), new BigDecimal("0.5"), call.medianMethod());
    }
}
