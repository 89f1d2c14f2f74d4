package dev.batchagg.aggregate.sketch;

import dev.batchagg.aggregate.Accumulator;
import dev.batchagg.column.Batch;
import dev.batchagg.column.Vector;
import dev.batchagg.wire.Decoder;
import dev.batchagg.wire.Encoder;
import java.util.ArrayList;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A sketch for each group, made when the group gets its first value. */
final class Sketches<S extends Sketch> implements Accumulator {
    private final Supplier<S> factory;
    private final Reading reading;
    private final ArrayList<@Nullable S> sketches = new ArrayList<>();
    private long sketchBytes;

    /** Gives the long that stands for a cell that is not null. */
    interface Reading {
        long read(Vector cells, int row);
    }

    Sketches(Supplier<S> factory, Reading reading) {
        this.factory = factory;
        this.reading = reading;
    }

    /** Null for a group with no value. */
    @Nullable
    S of(int group) {
        return sketches.get(group);
    }

    @Override
    public void grow(int groups) {
        while (sketches.size() < groups) {
            sketches.add(null);
        }
    }

    @Override
    public void add(int[] groups, Batch values) {
        Vector cells = values.column(0);
        // Apart from the additions, the readings do not wait for each other.
        long[] readings = new long[values.rows()];
        for (int row = 0; row < readings.length; row++) {
            readings[row] = cells.isNull(row) ? 0 : reading.read(cells, row);
        }
        long growth = 0;
        for (int row = 0; row < readings.length; row++) {
            if (!cells.isNull(row)) {
                growth += open(groups[row]).add(readings[row]);
            }
        }
        sketchBytes += growth;
    }

    @Override
    public void encode(int group, Encoder out) {
        S sketch = of(group);
        out.writeCount(sketch == null ? 0 : 1);
        if (sketch != null) {
            sketch.encode(out);
        }
    }

    @Override
    public void merge(int group, Decoder in) {
        if (in.readCount() != 0) {
            S sketch = open(group);
            long before = sketch.bytes();
            sketch.merge(in);
            sketchBytes += sketch.bytes() - before;
        }
    }

    @Override
    public long bytes() {
        return sketchBytes + (long) Long.BYTES * sketches.size();
    }

    private S open(int group) {
        S sketch = of(group);
        if (sketch == null) {
            sketch = factory.get();
            sketches.set(group, sketch);
            sketchBytes += sketch.bytes();
        }
        return sketch;
    }
}
