package dev.batchagg.aggregate.moments;

import dev.batchagg.aggregate.Accumulator;
import dev.batchagg.aggregate.Fold;
import dev.batchagg.column.Batch;
import dev.batchagg.column.BytesVector;
import dev.batchagg.column.ColumnType;
import dev.batchagg.column.Growth;
import dev.batchagg.column.Vector;
import dev.batchagg.column.Words;
import dev.batchagg.wire.Decoder;
import dev.batchagg.wire.Encoder;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Each group's least or greatest text or bytes, in the order of their bytes, which is that of code points. */
final class ExtremeBytes implements Accumulator {
    private static final int ARRAY_HEADER_BYTES = 24;

    private final int direction;
    private byte[] @Nullable [] best = new byte[0][];
    // The best of the prefixes that were added, turned so that more is better. They rule out most cells without a call.
    private long[] prefixes = new long[0];
    private long heldBytes;

    /** The greatest for a direction of 1, and the least for -1. */
    record Bound(ColumnType resultType, int direction) implements Fold<ExtremeBytes> {
        @Override
        public String stateName() {
            return direction > 0 ? "greatest-bytes" : "least-bytes";
        }

        @Override
        public ExtremeBytes newState() {
            return new ExtremeBytes(direction);
        }

        @Override
        public void finish(ExtremeBytes state, int group, Vector result) {
            byte[] value = state.best[group];
            if (value == null) {
                result.appendNull();
            } else {
                ((BytesVector) result).append(value, 0, value.length);
            }
        }
    }

    private ExtremeBytes(int direction) {
        this.direction = direction;
    }

    @Override
    public void grow(int groups) {
        if (groups > best.length) {
            best = Arrays.copyOf(best, Growth.length(best.length, groups));
            prefixes = Arrays.copyOf(prefixes, best.length);
        }
    }

    @Override
    public void add(int[] groups, Batch values) {
        BytesVector cells = (BytesVector) values.column(0);
        byte[] data = cells.data();
        long turn = direction > 0 ? 0 : -1;
        for (int row = 0; row < values.rows(); row++) {
            int from = cells.start(row);
            int to = cells.end(row);
            long prefix = Words.prefix(data, from, to) ^ turn;
            if (prefix + Long.MIN_VALUE >= prefixes[groups[row]] + Long.MIN_VALUE && !cells.isNull(row)) {
                prefixes[groups[row]] = prefix;
                offer(groups[row], data, from, to);
            }
        }
    }

    private void offer(int group, byte[] data, int from, int to) {
        byte[] current = best[group];
        if (current == null || direction * Arrays.compareUnsigned(data, from, to, current, 0, current.length) > 0) {
            heldBytes += to - from + (current == null ? ARRAY_HEADER_BYTES : -current.length);
            best[group] = Arrays.copyOfRange(data, from, to);
        }
    }

    @Override
    public void encode(int group, Encoder out) {
        byte[] value = best[group];
        out.writeCount(value == null ? 0 : 1);
        if (value != null) {
            out.writeBytes(value, 0, value.length);
        }
    }

    @Override
    public void merge(int group, Decoder in) {
        if (in.readCount() > 0) {
            byte[] value = in.readBytes();
            offer(group, value, 0, value.length);
        }
    }

    @Override
    public long bytes() {
        return 16L * best.length + heldBytes;
    }
}
