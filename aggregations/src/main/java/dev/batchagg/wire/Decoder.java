package dev.batchagg.wire;

import dev.batchagg.column.BytesVector;
import dev.batchagg.column.Words;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.Arrays;

/** Reads what an {@link Encoder} wrote, in the same order. */
public final class Decoder {
    private final byte[] buffer;
    private int position;

    public Decoder(byte[] buffer) {
        this(buffer, 0);
    }

    public Decoder(byte[] buffer, int position) {
        this.buffer = buffer;
        this.position = position;
    }

    public long readCount() {
        long value = 0;
        for (int shift = 0; ; shift += 7) {
            byte next = buffer[position++];
            value |= (next & 0x7FL) << shift;
            if (next >= 0) {
                return value;
            }
        }
    }

    /** Reads a count that is the size of something in memory. */
    public int readSize() {
        return Math.toIntExact(readCount());
    }

    public long readLong() {
        long zigzag = readCount();
        return (zigzag >>> 1) ^ -(zigzag & 1);
    }

    public double readDouble() {
        position += 8;
        return Double.longBitsToDouble(Words.longAt(buffer, position - 8));
    }

    public void readRaw(byte[] target, int from, int to) {
        System.arraycopy(buffer, position, target, from, to - from);
        position += to - from;
    }

    /** Passes over cells of these lengths, and leaves them where they are unless they need more padding than they have. */
    BytesVector readInPlace(long[] lengths, int count) {
        int[] offsets = new int[count + 1];
        offsets[0] = position;
        for (int i = 0; i < count; i++) {
            offsets[i + 1] = offsets[i] + (int) lengths[i];
        }
        position = offsets[count];
        int needed = position + BytesVector.PADDING;
        return BytesVector.over(needed <= buffer.length ? buffer : Arrays.copyOf(buffer, needed), offsets);
    }

    public byte[] readBytes() {
        byte[] bytes = new byte[readSize()];
        readRaw(bytes, 0, bytes.length);
        return bytes;
    }

    public BigDecimal readDecimal() {
        int scale = (int) readLong();
        return new BigDecimal(new BigInteger(readBytes()), scale);
    }

    public void readPacked(long[] target, int from, int to) {
        long least = readLong();
        int width = readSize();
        long mask = Words.mask(width);
        int at = position;
        for (int i = from; i < to; i++, at += width) {
            target[i] = (Words.longAt(buffer, at) & mask) + least;
        }
        position = at;
    }

    public void readPacked(int[] target, int from, int to) {
        int least = (int) readLong();
        int width = readSize();
        if (width == 0) {
            Arrays.fill(target, from, to, least);
            return;
        }
        int mask = (int) Words.mask(width);
        int at = position;
        for (int i = from; i < to; i++, at += width) {
            target[i] = (Words.intAt(buffer, at) & mask) + least;
        }
        position = at;
    }

    public void readDoubles(double[] target, int from, int to) {
        int at = position;
        for (int i = from; i < to; i++, at += 8) {
            target[i] = Double.longBitsToDouble(Words.longAt(buffer, at));
        }
        position = at;
    }

    /** Passes over a section, and returns where its content starts. */
    public int skipSection() {
        int start = position + 4;
        position = start + Words.intAt(buffer, position);
        return start;
    }
}
