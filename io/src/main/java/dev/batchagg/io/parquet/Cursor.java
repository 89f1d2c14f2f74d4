package dev.batchagg.io.parquet;

import dev.batchagg.column.Words;

/** A position in part of an array. It never moves past the part's end. */
final class Cursor {
    private final byte[] bytes;
    private final int end;
    private int position;

    Cursor(byte[] bytes, int from, int to) {
        this.bytes = bytes;
        this.position = from;
        this.end = to;
    }

    Cursor(Buffer buffer) {
        this(buffer.array(), 0, buffer.size());
    }

    byte[] array() {
        return bytes;
    }

    int position() {
        return position;
    }

    int remaining() {
        return end - position;
    }

    /** Moves over this many bytes, and returns where they start. */
    int take(long count) {
        Damage.check(count >= 0 && count <= end - position, "its data ends too soon");
        int at = position;
        position += (int) count;
        return at;
    }

    /** Moves over this many bytes, and returns a cursor for them alone. */
    Cursor slice(long count) {
        int from = take(count);
        return new Cursor(bytes, from, position);
    }

    int readByte() {
        return bytes[take(1)] & 0xFF;
    }

    int readInt() {
        return Words.intAt(bytes, take(Integer.BYTES));
    }

    long readVarint() {
        long value = 0;
        for (int shift = 0; shift < Long.SIZE; shift += 7) {
            int next = readByte();
            value |= (next & 0x7FL) << shift;
            if (next < 0x80) {
                return value;
            }
        }
        throw new Damage("a number is too long");
    }

    long readZigzag() {
        long zigzag = readVarint();
        return (zigzag >>> 1) ^ -(zigzag & 1);
    }
}
