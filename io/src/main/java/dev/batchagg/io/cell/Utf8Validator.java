package dev.batchagg.io.cell;

import dev.batchagg.column.Words;

/**
 * Tells well-formed UTF-8 by an automaton that has no branch for the processor to guess. A state is a number of bits, and
 * a byte's word holds at those bits the state that comes next.
 */
final class Utf8Validator {
    private static final int STATE_BITS = 6;
    private static final long HIGH_BITS = 0x8080_8080_8080_8080L;

    // The error is state 0, which no step leaves. The others are between characters, or need so many more bytes.
    private static final int BETWEEN = STATE_BITS;
    private static final int ONE_MORE = 2 * STATE_BITS;
    private static final int TWO_MORE = 3 * STATE_BITS;
    private static final int THREE_MORE = 4 * STATE_BITS;

    private static final long[] STEPS = new long[256];

    static {
        step(BETWEEN, 0x00, 0x7F, BETWEEN);
        step(BETWEEN, 0xC2, 0xDF, ONE_MORE);
        step(BETWEEN, 0xE1, 0xEC, TWO_MORE);
        step(BETWEEN, 0xEE, 0xEF, TWO_MORE);
        step(BETWEEN, 0xF1, 0xF3, THREE_MORE);
        step(ONE_MORE, 0x80, 0xBF, BETWEEN);
        step(TWO_MORE, 0x80, 0xBF, ONE_MORE);
        step(THREE_MORE, 0x80, 0xBF, TWO_MORE);
        // These first bytes narrow the second, which keeps out overlong forms, surrogates and what is past U+10FFFF.
        narrow(0xE0, 5 * STATE_BITS, 0xA0, 0xBF, ONE_MORE);
        narrow(0xED, 6 * STATE_BITS, 0x80, 0x9F, ONE_MORE);
        narrow(0xF0, 7 * STATE_BITS, 0x90, 0xBF, TWO_MORE);
        narrow(0xF4, 8 * STATE_BITS, 0x80, 0x8F, TWO_MORE);
    }

    private Utf8Validator() {}

    private static void step(int state, int least, int most, int next) {
        for (int value = least; value <= most; value++) {
            STEPS[value] |= (long) next << state;
        }
    }

    private static void narrow(int first, int state, int least, int most, int next) {
        step(BETWEEN, first, first, state);
        step(state, least, most, next);
    }

    static boolean accepts(byte[] bytes, int from, int to) {
        // A shift reads only the low six bits of its distance, so the state needs no mask between steps.
        long state = BETWEEN;
        int at = from;
        for (; at + 2 * Long.BYTES <= to; at += 2 * Long.BYTES) {
            long first = Words.longAt(bytes, at);
            long second = Words.longAt(bytes, at + Long.BYTES);
            boolean isAscii = ((first | second) & HIGH_BITS) == 0;
            state = isAscii ? STEPS[0] >>> state : afterWord(afterWord(state, first), second);
        }
        for (; at < to; at++) {
            state = STEPS[bytes[at] & 0xFF] >>> state;
        }
        return (state & ((1 << STATE_BITS) - 1)) == BETWEEN;
    }

    private static long afterWord(long before, long word) {
        long state = before;
        for (int shift = 0; shift < Long.SIZE; shift += Byte.SIZE) {
            state = STEPS[(int) (word >>> shift) & 0xFF] >>> state;
        }
        return state;
    }
}
