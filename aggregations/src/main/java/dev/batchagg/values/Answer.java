package dev.batchagg.values;

import dev.batchagg.aggregate.ValueSummary;
import dev.batchagg.column.ColumnType;
import dev.batchagg.column.Vector;
import dev.batchagg.wire.Decoder;
import dev.batchagg.wire.Encoder;
import dev.batchagg.wire.VectorCodec;
import java.util.Arrays;

/** The answer to a {@link Question} about one group, which is put together from its slices if it has any. */
public final class Answer implements ValueSummary {
    private final Vector values;
    private long[] ranks = new long[2];
    private long count;
    private long distinct;

    public Answer(ColumnType type) {
        values = Vector.of(type);
    }

    /** Starts again, for a group of this many values. */
    public void reset(long valueCount) {
        values.clear();
        count = valueCount;
        distinct = 0;
    }

    void addDistinct(long more) {
        distinct += more;
    }

    /** Returns the vector to append this rank's value to. */
    Vector at(long rank) {
        if (values.size() == ranks.length) {
            ranks = Arrays.copyOf(ranks, 2 * ranks.length);
        }
        ranks[values.size()] = rank;
        return values;
    }

    @Override
    public long count() {
        return count;
    }

    @Override
    public long distinct() {
        return distinct;
    }

    @Override
    public Vector values() {
        return values;
    }

    @Override
    public int row(long rank) {
        for (int row = 0; row < values.size(); row++) {
            if (ranks[row] == rank) {
                return row;
            }
        }
        throw new IllegalArgumentException("Rank " + rank + " was not asked for");
    }

    public byte[] encode() {
        Encoder out = new Encoder();
        out.writeCount(count);
        out.writeCount(distinct);
        out.writeCount(values.size());
        out.writePacked(ranks, 0, values.size());
        new VectorCodec().write(values, 0, values.size(), out);
        return out.toBytes();
    }

    /** Adds an encoded answer about other values of the same group. */
    public void merge(byte[] encoded) {
        Decoder in = new Decoder(encoded);
        count += in.readCount();
        distinct += in.readCount();
        int more = in.readSize();
        ranks = Arrays.copyOf(ranks, values.size() + more + 1);
        in.readPacked(ranks, values.size(), values.size() + more);
        new VectorCodec().read(in, more, values);
    }
}
