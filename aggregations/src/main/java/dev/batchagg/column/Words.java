package dev.batchagg.column;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/** Little-endian words at any offset of a byte array. */
public final class Words {
    private static final VarHandle LONGS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
    private static final VarHandle INTS = MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.LITTLE_ENDIAN);

    private Words() {}

    public static long longAt(byte[] bytes, int offset) {
        return (long) LONGS.get(bytes, offset);
    }

    public static int intAt(byte[] bytes, int offset) {
        return (int) INTS.get(bytes, offset);
    }

    public static void putLong(byte[] bytes, int offset, long value) {
        LONGS.set(bytes, offset, value);
    }

    public static void putInt(byte[] bytes, int offset, int value) {
        INTS.set(bytes, offset, value);
    }

    /** Up to eight first bytes, as an unsigned number that sorts as they do. A word of padding must follow them. */
    public static long prefix(byte[] bytes, int from, int to) {
        return Long.reverseBytes(longAt(bytes, from) & mask(Math.min(Long.BYTES, to - from)));
    }

    /** A mask of a word's first bytes, from 0 to 8 of them. */
    public static long mask(int bytes) {
        return ~(-1L << (bytes << 2) << (bytes << 2));
    }
}
