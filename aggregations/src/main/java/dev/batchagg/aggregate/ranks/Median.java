package dev.batchagg.aggregate.ranks;

import dev.batchagg.aggregate.AggregateFunction;
import dev.batchagg.aggregate.Aggregation;
import dev.batchagg.aggregate.Call;

/** The exact median. */
public final class Median implements AggregateFunction {
    @Override
    public String name() {
        return "median";
    }

    @Override
    public Aggregation bind(Call call) {
        call.requireNumbers();
        call.requireArguments(0);
        return new RankedValue(1, 2, call.medianMethod() == Call.MedianMethod.MIDPOINT);
    }
}
