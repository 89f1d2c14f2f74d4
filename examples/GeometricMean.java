import dev.batchagg.aggregate.Accumulator;
import dev.batchagg.aggregate.AggregateFunction;
import dev.batchagg.aggregate.Aggregation;
import dev.batchagg.aggregate.Call;
import dev.batchagg.aggregate.Fold;
import dev.batchagg.column.Batch;
import dev.batchagg.column.ColumnType;
import dev.batchagg.column.DoubleVector;
import dev.batchagg.column.NumberVector;
import dev.batchagg.column.Vector;
import dev.batchagg.exact.Rounding;
import dev.batchagg.wire.Decoder;
import dev.batchagg.wire.Encoder;
import java.util.Arrays;

/**
 * {@code geomean(c)}: the geometric mean, to about 13 digits. It is NaN if a value is not positive and finite.
 *
 * <p>A sum of doubles depends on their order, so each logarithm is rounded to fixed point and summed as integers.
 * docs/custom-aggregations.md shows how to build and use this file.
 */
public final class GeometricMean implements AggregateFunction {
    @Override
    public String name() {
        return "geomean";
    }

    @Override
    public Aggregation bind(Call call) {
        call.requireNumbers();
        call.requireArguments(0);
        return new MeanOfLogs();
    }

    private record MeanOfLogs() implements Fold<LogSums> {
        @Override
        public ColumnType resultType() {
            return ColumnType.DOUBLE;
        }

        @Override
        public String stateName() {
            return "example.log_sums.1";
        }

        @Override
        public LogSums newState() {
            return new LogSums();
        }

        @Override
        public void finish(LogSums state, int group, Vector result) {
            if (state.isEmpty(group)) {
                result.appendNull();
            } else {
                ((DoubleVector) result).append(StrictMath.exp(state.mean(group)));
            }
        }
    }

    /** Four longs for each group, all of which merge by addition. */
    private static final class LogSums implements Accumulator {
        private static final int COUNT = 0;
        private static final int UNDEFINED = 1;
        private static final int HIGH = 2;
        private static final int LOW = 3;
        private static final int WIDTH = 4;

        /** A logarithm is below 2^10, so with this many fraction bits it fits a long. */
        private static final int FRACTION_BITS = 48;

        /** Summing the high and low bits apart leaves room for 2^34 values in a group. */
        private static final int LOW_BITS = 29;

        private long[] sums = new long[0];

        boolean isEmpty(int group) {
            return sums[group * WIDTH + COUNT] == 0;
        }

        double mean(int group) {
            int at = group * WIDTH;
            double total = Math.scalb((double) sums[at + HIGH], LOW_BITS) + sums[at + LOW];
            return sums[at + UNDEFINED] > 0 ? Double.NaN : Math.scalb(total, -FRACTION_BITS) / sums[at + COUNT];
        }

        @Override
        public void grow(int groups) {
            if (groups * WIDTH > sums.length) {
                sums = Arrays.copyOf(sums, Math.max(groups * WIDTH, 2 * sums.length));
            }
        }

        @Override
        public void add(int[] groups, Batch values) {
            Vector cells = values.column(0);
            for (int row = 0; row < values.rows(); row++) {
                if (!cells.isNull(row)) {
                    double value = cells instanceof DoubleVector doubles
                            ? doubles.values()[row]
                            : Rounding.toDouble((NumberVector) cells, row);
                    // Unlike Math, StrictMath gives the same bits on every machine.
                    addLog(groups[row] * WIDTH, StrictMath.log(value));
                }
            }
        }

        private void addLog(int at, double log) {
            sums[at + COUNT]++;
            if (Double.isFinite(log)) {
                long fixed = Math.round(Math.scalb(log, FRACTION_BITS));
                addTo(at + HIGH, fixed >> LOW_BITS);
                addTo(at + LOW, fixed & ((1L << LOW_BITS) - 1));
            } else {
                sums[at + UNDEFINED]++;
            }
        }

        private void addTo(int index, long amount) {
            sums[index] = Math.addExact(sums[index], amount);
        }

        @Override
        public void encode(int group, Encoder out) {
            for (int part = 0; part < WIDTH; part++) {
                out.writeLong(sums[group * WIDTH + part]);
            }
        }

        @Override
        public void merge(int group, Decoder in) {
            for (int part = 0; part < WIDTH; part++) {
                addTo(group * WIDTH + part, in.readLong());
            }
        }

        @Override
        public long bytes() {
            return (long) Long.BYTES * sums.length;
        }
    }
}
