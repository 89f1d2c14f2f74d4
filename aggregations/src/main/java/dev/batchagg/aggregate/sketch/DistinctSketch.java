package dev.batchagg.aggregate.sketch;

import com.dynatrace.hash4j.distinctcount.UltraLogLog;
import dev.batchagg.wire.Decoder;
import dev.batchagg.wire.Encoder;
import org.jspecify.annotations.Nullable;

/**
 * Counts different hashes: exactly up to {@link #EXACT_VALUES}, and then by UltraLogLog (Ertl, 2024) with 2^14
 * registers, whose relative standard error is 0.61%. Neither the registers nor the estimate depend on order.
 */
final class DistinctSketch implements Sketch {
    /** Up to here the set is no larger than the registers. */
    static final int EXACT_VALUES = 750;

    private static final int LOG_REGISTERS = 14;
    private static final int OBJECT_BYTES = 24;

    // Empty once there are registers.
    private LongCounts hashes = new LongCounts();
    private @Nullable UltraLogLog registers;

    long estimate() {
        return registers == null ? hashes.size() : Math.round(registers.getDistinctCountEstimate());
    }

    @Override
    public long add(long hash) {
        if (registers != null) {
            registers.add(hash);
            return 0;
        }
        long before = bytes();
        hashes.add(hash, 1);
        if (hashes.size() > EXACT_VALUES) {
            toRegisters();
        }
        return bytes() - before;
    }

    @Override
    public void encode(Encoder out) {
        out.writeCount(hashes.size());
        if (registers == null) {
            out.writePacked(hashes.keys(), 0, hashes.size());
        } else {
            byte[] bytes = registers.getState();
            out.writeBytes(bytes, 0, bytes.length);
        }
    }

    @Override
    public void merge(Decoder in) {
        long[] others = new long[in.readSize()];
        if (others.length == 0) {
            toRegisters().add(UltraLogLog.wrap(in.readBytes()));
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

    private UltraLogLog toRegisters() {
        if (registers == null) {
            registers = UltraLogLog.create(LOG_REGISTERS);
            for (long hash : hashes.keys()) {
                registers.add(hash);
            }
            hashes = new LongCounts();
        }
        return registers;
    }
}
