package dev.batchagg.aggregate.basic;

import dev.batchagg.aggregate.Accumulator;
import dev.batchagg.aggregate.Call;
import dev.batchagg.aggregate.Fold;
import dev.batchagg.column.Batch;
import dev.batchagg.column.ColumnType;
import dev.batchagg.column.DoubleVector;
import dev.batchagg.column.NumberVector;
import dev.batchagg.column.Vector;
import dev.batchagg.exact.Ratio;
import dev.batchagg.exact.Rounding;
import dev.batchagg.wire.Decoder;
import dev.batchagg.wire.Encoder;
import dev.batchagg.wire.VectorCodec;
import java.util.Arrays;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The value of a group's least or greatest pair of time and value. */
record Endpoint(ColumnType type, End end) implements Fold<Endpoint.Pairs> {
    enum End {
        FIRST,
        LAST
    }

    static Endpoint of(Call call, End end) {
        call.requireArguments(0);
        if (call.type().isList()) {
            throw call.invalid("it is a list.");
        }
        return new Endpoint(call.type(), end);
    }

    @Override
    public ColumnType resultType() {
        return type.asResult();
    }

    @Override
    public String stateName() {
        return end.name().toLowerCase(Locale.ROOT);
    }

    @Override
    public Pairs newState() {
        return new Pairs(type, end);
    }

    @Override
    public void finish(Pairs state, int group, Vector result) {
        int row = state.row(group);
        if (row < 0) {
            result.appendNull();
        } else if (type.kind() == ColumnType.Kind.NUMBER) {
            ((DoubleVector) result).append(Rounding.toDouble((NumberVector) state.values, row));
        } else {
            result.append(state.values, row);
        }
    }

    @Override
    public @Nullable Ratio exact(Pairs state, int group) {
        int row = state.row(group);
        return type.isNumeric() && row >= 0 ? Ratio.of(state.values, row) : null;
    }

    /** A better pair is appended, since cells vary in size, and the pairs that it replaced are swept out later. */
    static final class Pairs implements Accumulator {
        /** Replaced pairs are left until they outnumber the groups by this many, which spreads a sweep's cost. */
        private static final int SWEEP_SLACK = 64;

        private final End end;
        private final VectorCodec codec = new VectorCodec();
        private final BestWords words;
        private final NumberVector mergedTime = new NumberVector(0);
        private final Vector mergedValue;
        private Vector times = new NumberVector(0);
        private Vector values;

        // One more than each group's row, so that 0 is an empty group.
        private int[] rows = new int[0];
        // For each group, the best time that was added at the known scale, inverted for the first so that more is
        // better.
        private long[] bestTimes = new long[0];
        private int knownScale;

        private Pairs(ColumnType type, End end) {
            this.end = end;
            words = new BestWords(end);
            values = Vector.of(type);
            mergedValue = Vector.of(type);
        }

        /** The row of a group's pair, or -1. */
        private int row(int group) {
            mergedTime.clear();
            mergedValue.clear();
            if (words.take(group, mergedTime, mergedValue)) {
                offer(group, mergedTime, mergedValue, 0);
            }
            return rows[group] - 1;
        }

        @Override
        public void grow(int groups) {
            if (groups > rows.length) {
                int before = rows.length;
                rows = Arrays.copyOf(rows, Math.max(groups, before + before / 2));
                bestTimes = Arrays.copyOf(bestTimes, rows.length);
                Arrays.fill(bestTimes, before, rows.length, Long.MIN_VALUE);
                words.grow(rows.length);
            }
        }

        @Override
        public void add(int[] groups, Batch batch) {
            Vector value = batch.column(0);
            NumberVector time = (NumberVector) batch.column(1);
            if (words.add(groups, batch.rows(), time, value)) {
                return;
            }
            long[] unscaled = time.unscaled();
            long inversion = end == End.FIRST ? -1 : 0;
            boolean screened = time.isUniform();
            if (screened && time.scale() != knownScale) {
                knownScale = time.scale();
                Arrays.fill(bestTimes, Long.MIN_VALUE);
            }
            long[] best = bestTimes;
            for (int row = 0; screened && row < batch.rows(); row++) {
                if (!value.isNull(row) && !time.isNull(row)) {
                    best[groups[row]] = Math.max(best[groups[row]], unscaled[row] ^ inversion);
                }
            }
            for (int row = 0; row < batch.rows(); row++) {
                if ((!screened || best[groups[row]] == (unscaled[row] ^ inversion))
                        && !value.isNull(row)
                        && !time.isNull(row)) {
                    offer(groups[row], time, value, row);
                }
            }
        }

        private void offer(int group, Vector time, Vector value, int row) {
            int held = rows[group] - 1;
            if (held >= 0) {
                int order = time.compare(row, times, held);
                order = order != 0 ? order : value.compare(row, values, held);
                if (end == End.FIRST ? order >= 0 : order <= 0) {
                    return;
                }
            }
            times.append(time, row);
            values.append(value, row);
            rows[group] = values.size();
            if (values.size() > 2L * rows.length + SWEEP_SLACK) {
                sweep();
            }
        }

        private void sweep() {
            Vector keptTimes = times.emptyCopy();
            Vector keptValues = values.emptyCopy();
            for (int group = 0; group < rows.length; group++) {
                if (rows[group] > 0) {
                    keptTimes.append(times, rows[group] - 1);
                    keptValues.append(values, rows[group] - 1);
                    rows[group] = keptValues.size();
                }
            }
            times = keptTimes;
            values = keptValues;
        }

        @Override
        public void encode(int group, Encoder out) {
            int row = row(group);
            out.writeCount(row < 0 ? 0 : 1);
            if (row >= 0) {
                codec.write(times, row, row + 1, out);
                codec.write(values, row, row + 1, out);
            }
        }

        @Override
        public void merge(int group, Decoder in) {
            if (in.readCount() != 0) {
                mergedTime.clear();
                mergedValue.clear();
                codec.read(in, 1, mergedTime);
                codec.read(in, 1, mergedValue);
                offer(group, mergedTime, mergedValue, 0);
            }
        }

        @Override
        public long bytes() {
            return (long) (Integer.BYTES + Long.BYTES) * rows.length + words.bytes() + times.bytes() + values.bytes();
        }
    }
}
