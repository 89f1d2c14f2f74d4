package dev.batchagg.condition;

/** SQL's three values as bytes, in an order that makes AND the least of its operands and OR the greatest. */
public final class Truth {
    public static final byte FALSE = 0;
    public static final byte UNKNOWN = 1;
    public static final byte TRUE = 2;

    private Truth() {}

    static byte of(boolean value) {
        return value ? TRUE : FALSE;
    }

    /** 1 for true, else 0, for loops that must not branch. */
    public static int count(byte truth) {
        return truth >> 1;
    }

    static byte not(byte truth) {
        return (byte) (TRUE - truth);
    }
}
