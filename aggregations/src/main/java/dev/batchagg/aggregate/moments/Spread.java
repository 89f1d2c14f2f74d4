package dev.batchagg.aggregate.moments;

import dev.batchagg.aggregate.AggregateFunction;
import dev.batchagg.aggregate.Aggregation;
import dev.batchagg.aggregate.Call;
import dev.batchagg.column.ColumnType;
import dev.batchagg.column.DoubleVector;
import dev.batchagg.column.Vector;
import dev.batchagg.exact.Ratio;
import org.jspecify.annotations.Nullable;

/** The variance and its square root. The sample estimate from one value is null. */
public abstract sealed class Spread implements AggregateFunction {
    /** The variance. */
    public static final class Variance extends Spread {
        @Override
        public String name() {
            return "var";
        }
    }

    /** The standard deviation, within one ulp. */
    public static final class Deviation extends Spread {
        @Override
        public String name() {
            return "sd";
        }
    }

    @Override
    public final Aggregation bind(Call call) {
        call.requireNumbers();
        call.requireArguments(0);
        int correction = call.estimator() == Call.Estimator.SAMPLE ? 1 : 0;
        return new MomentFold(
                call.type(),
                ColumnType.DOUBLE,
                correction + 1,
                /* keepsPlainDigits= */ false,
                new Bound(correction, this instanceof Deviation));
    }

    private static final class Bound extends MomentFold.Statistic {
        private static final long serialVersionUID = 1;

        private final int correction;
        private final boolean root;

        Bound(int correction, boolean root) {
            this.correction = correction;
            this.root = root;
        }

        @Override
        void append(GroupMoments moments, ColumnType resultType, Vector result) {
            long divisor = moments.count() - correction;
            ((DoubleVector) result).append(root ? moments.deviation(divisor) : moments.variance(divisor));
        }

        @Override
        @Nullable
        Ratio exact(GroupMoments moments) {
            return root ? null : moments.exactVariance(moments.count() - correction);
        }
    }
}
