package dev.batchagg.aggregate.ranks;

import dev.batchagg.aggregate.AggregateFunction;
import dev.batchagg.aggregate.Aggregation;
import dev.batchagg.aggregate.Call;
import dev.batchagg.column.Decimals;
import java.math.BigDecimal;

/** The exact quantile {@code p}: linear between the values on either side of rank (n - 1) p. */
public final class Quantile implements AggregateFunction {
    @Override
    public String name() {
        return "quantile";
    }

    @Override
    public Aggregation bind(Call call) {
        call.requireNumbers();
        BigDecimal share = call.fraction();
        return new RankedValue(share.unscaledValue().longValueExact(), Decimals.powerOfTen(share.scale()), true);
    }
}
