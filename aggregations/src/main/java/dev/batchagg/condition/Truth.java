package dev.batchagg.condition;

/** The three values of SQL as bytes, whose bits make AND and OR the bitwise operations. */
public final class Truth {
    public static final byte FALSE = 0;
    public static final byte UNKNOWN = 1;
    public static final byte TRUE = 3;

    private Truth() {}

    static byte of(boolean value) {
        return value ? TRUE : FALSE;
    }

    /** 1 for true, else 0, for loops that must not branch. */
    public static int count(byte truth) {
        return truth >> 1;
    }

    static byte not(byte truth) {
        return (byte) (TRUE >> truth);
    }
}
