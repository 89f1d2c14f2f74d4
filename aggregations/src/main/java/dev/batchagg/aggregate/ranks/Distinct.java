package dev.batchagg.aggregate.ranks;

import dev.batchagg.aggregate.AggregateFunction;
import dev.batchagg.aggregate.Aggregation;
import dev.batchagg.aggregate.Call;
import dev.batchagg.aggregate.Holistic;
import dev.batchagg.aggregate.ValueSummary;
import dev.batchagg.column.ColumnType;
import dev.batchagg.column.NumberVector;
import dev.batchagg.column.Vector;

/** The exact number of different values, or of different tuples without a null. Numbers are compared by value, so 1.0 is 1.00. */
public final class Distinct implements AggregateFunction {
    @Override
    public String name() {
        return "distinct";
    }

    @Override
    public Role role(int column) {
        return Role.COUNTED;
    }

    @Override
    public boolean takesMoreColumns() {
        return true;
    }

    @Override
    public Aggregation bind(Call call) {
        call.requireArguments(0);
        if (call.type().isList()) {
            throw call.invalid("it is a list. Group by it to count its elements.");
        }
        return new Bound(ColumnType.BIGINT, call.columns().size());
    }

    private record Bound(ColumnType resultType, int columns) implements Holistic {
        @Override
        public boolean needsDistinct() {
            return true;
        }

        @Override
        public boolean ignoresRepeats() {
            return true;
        }

        @Override
        public void finish(ValueSummary values, Vector result) {
            ((NumberVector) result).append(values.distinct(), 0);
        }
    }
}
