package dev.batchagg.aggregate.sketch;

import dev.batchagg.wire.Decoder;
import dev.batchagg.wire.Encoder;
import org.apache.datasketches.hll.HllSketch;
import org.apache.datasketches.hll.Union;
import org.jspecify.annotations.Nullable;

/**
 * Counts different hashes: exactly up to {@link #EXACT_VALUES}, and then by HyperLogLog with 2^14 registers, whose
 * relative standard error is 0.8%. The composite estimate reads only the registers; the default one depends on order.
 */
final class DistinctSketch implements Sketch {
    /** Up to here the set is no larger than the registers. */
    static final int EXACT_VALUES = 750;

    private static final int LOG_REGISTERS = 14;
    private static final int OBJECT_BYTES = 24;

    // Empty once there are registers.
    private LongCounts hashes = new LongCounts();
    private @Nullable Union registers;

    long estimate() {
        return registers == null ? hashes.size() : Math.round(registers.getCompositeEstimate());
    }

    @Override
    public void add(long hash) {
        if (registers != null) {
            registers.update(hash);
            return;
        }
        hashes.add(hash, 1);
        if (hashes.size() > EXACT_VALUES) {
            toRegisters();
        }
    }

    @Override
    public void encode(Encoder out) {
        out.writeCount(hashes.size());
        if (registers == null) {
            out.writePacked(hashes.keys(), 0, hashes.size());
        } else {
            byte[] bytes = registers.toCompactByteArray();
            out.writeBytes(bytes, 0, bytes.length);
        }
    }

    @Override
    public void merge(Decoder in) {
        long[] others = new long[in.readSize()];
        if (others.length == 0) {
            toRegisters().update(HllSketch.heapify(in.readBytes()));
            return;
        }
        in.readPacked(others, 0, others.length);
        for (long hash : others) {
            add(hash);
        }
    }

    @Override
    public long bytes() {
        return OBJECT_BYTES + hashes.bytes() + (registers == null ? 0 : 1 << LOG_REGISTERS);
    }

    private Union toRegisters() {
        if (registers == null) {
            registers = new Union(LOG_REGISTERS);
            for (long hash : hashes.keys()) {
                registers.update(hash);
            }
            hashes = new LongCounts();
        }
        return registers;
    }
}
