package dev.batchagg.wire;

import dev.batchagg.column.BytesVector;
import dev.batchagg.column.Growth;
import dev.batchagg.column.Words;
import java.math.BigDecimal;
import java.util.Arrays;

/** A growable buffer that blocks and states are written into. {@link Decoder} reads each write back. */
public final class Encoder {
    /** Spare bytes at the end of every encoding, so that both sides can move whole words. */
    public static final int PADDING = 8;

    private byte[] buffer = new byte[64];
    private int size;

    public int size() {
        return size;
    }

    public int capacity() {
        return buffer.length;
    }

    public void clear() {
        size = 0;
    }

    /** A copy of what was written, with the padding that a {@link Decoder} needs. */
    public byte[] toBytes() {
        byte[] bytes = Arrays.copyOf(buffer, size + PADDING);
        Words.putLong(bytes, size, 0);
        return bytes;
    }

    /** Writes a number that is not negative, in fewer bytes the smaller it is. */
    public void writeCount(long value) {
        reserve(10);
        long rest = value;
        for (; (rest & ~0x7FL) != 0; rest >>>= 7) {
            buffer[size++] = (byte) (rest | 0x80);
        }
        buffer[size++] = (byte) rest;
    }

    /** Writes any number, in fewer bytes the nearer it is to zero. */
    public void writeLong(long value) {
        writeCount((value << 1) ^ (value >> 63));
    }

    public void writeDouble(double value) {
        reserve(8);
        Words.putLong(buffer, size, Double.doubleToRawLongBits(value));
        size += 8;
    }

    /** Writes the bytes alone, without their length. */
    public void writeRaw(byte[] source, int from, int to) {
        reserve((long) to - from);
        System.arraycopy(source, from, buffer, size, to - from);
        size += to - from;
    }

    /** Writes the bytes of some entries of a dictionary, which have this length in all. */
    void writeEntries(byte[] text, int[] offsets, int[] ids, int from, int to, long length) {
        reserve(length + BytesVector.PADDING);
        byte[] target = buffer;
        int at = size;
        for (int row = from; row < to; row++) {
            int start = offsets[ids[row]];
            int count = offsets[ids[row] + 1] - start;
            BytesVector.copy(text, start, target, at, count);
            at += count;
        }
        size = at;
    }

    public void writeBytes(byte[] source, int from, int to) {
        writeCount(to - from);
        writeRaw(source, from, to);
    }

    public void writeDecimal(BigDecimal value) {
        byte[] unscaled = value.unscaledValue().toByteArray();
        writeLong(value.scale());
        writeBytes(unscaled, 0, unscaled.length);
    }

    /** Writes numbers as distances from the smallest, each in as few whole bytes as the largest needs. */
    public void writePacked(long[] values, int from, int to) {
        long least = Long.MAX_VALUE;
        long most = Long.MIN_VALUE;
        for (int i = from; i < to; i++) {
            long value = values[i];
            if (value < least) {
                least = value;
            }
            if (value > most) {
                most = value;
            }
        }
        int width = beginPacked(least, most, to - from);
        byte[] target = buffer;
        int at = size;
        for (int i = from; width > 0 && i < to; i++, at += width) {
            Words.putLong(target, at, values[i] - least);
        }
        size = at;
    }

    /** The same for {@code values[rows[from]]} up to {@code values[rows[to]]}, which are from 0 to the most. */
    public void writePacked(int[] values, int[] rows, int from, int to, int most) {
        int width = beginPacked(0, most, to - from);
        byte[] target = buffer;
        int at = size;
        for (int i = from; width > 0 && i < to; i++, at += width) {
            Words.putInt(target, at, values[rows[i]]);
        }
        size = at;
    }

    private int beginPacked(long least, long most, int count) {
        int width = (71 - Long.numberOfLeadingZeros(most - least)) / 8;
        writeLong(least);
        writeCount(width);
        reserve((long) count * width);
        return width;
    }

    public void writeDoubles(double[] values, int from, int to) {
        reserve(8L * (to - from));
        byte[] target = buffer;
        int at = size;
        for (int i = from; i < to; i++, at += 8) {
            Words.putLong(target, at, Double.doubleToRawLongBits(values[i]));
        }
        size = at;
    }

    /** Starts a part that a reader can skip, and returns the mark for {@link #endSection}. */
    public int beginSection() {
        reserve(4);
        size += 4;
        return size;
    }

    public void endSection(int mark) {
        Words.putInt(buffer, mark - 4, size - mark);
    }

    private void reserve(long bytes) {
        long needed = size + bytes + PADDING;
        if (needed > buffer.length) {
            buffer = Arrays.copyOf(buffer, Growth.length(buffer.length, needed));
        }
    }
}
