package dev.batchagg.expression.predicate;

import dev.batchagg.column.Words;
import java.nio.charset.StandardCharsets;
import java.util.stream.IntStream;

/**
 * SQL's LIKE on UTF-8 bytes. It only ever goes back to the last {@code %}, so a cell takes at most its length times the
 * pattern's.
 */
final class LikeTester implements TextTester {
    private static final int ANY_TEXT = 256;
    private static final int ANY_CHARACTER = 257;
    private static final long LOW_BITS = 0x0101010101010101L;
    private static final long HIGH_BITS = 0x8080808080808080L;

    // Bytes to match, and the two marks above.
    private final int[] steps;
    // For each step, how many bytes to match come before the next mark.
    private final int[] literalBytes;

    LikeTester(CellTest.Like like) {
        IntStream.Builder builder = IntStream.builder();
        boolean escaped = false;
        for (int character : like.pattern().codePoints().toArray()) {
            if (!escaped && like.escape() != null && character == like.escape()) {
                escaped = true;
            } else if (!escaped && (character == '%' || character == '_')) {
                builder.add(character == '%' ? ANY_TEXT : ANY_CHARACTER);
            } else {
                escaped = false;
                for (byte part : Character.toString(character).getBytes(StandardCharsets.UTF_8)) {
                    builder.add(part);
                }
            }
        }
        steps = builder.build().toArray();
        literalBytes = new int[steps.length + 1];
        for (int step = steps.length - 1; step >= 0; step--) {
            literalBytes[step] = steps[step] >= ANY_TEXT ? 0 : literalBytes[step + 1] + 1;
        }
    }

    @Override
    public boolean passes(byte[] data, int start, int end) {
        int step = 0;
        int at = start;
        int retryStep = -1;
        int retryAt = start;
        while (at < end) {
            int wanted = step < steps.length ? steps[step] : Integer.MIN_VALUE;
            step++;
            if (wanted == data[at]) {
                at++;
            } else if (wanted == ANY_CHARACTER) {
                at = nextCharacter(data, at, end);
            } else if (wanted == ANY_TEXT) {
                if (step == steps.length) {
                    return true;
                }
                retryStep = step;
                retryAt = skipToCandidate(step, data, at, end);
                at = retryAt;
            } else if (retryStep < 0) {
                return false;
            } else {
                step = retryStep;
                retryAt = skipToCandidate(step, data, nextCharacter(data, retryAt, end), end);
                at = retryAt;
            }
        }
        while (step < steps.length && steps[step] == ANY_TEXT) {
            step++;
        }
        return step == steps.length;
    }

    /**
     * Passes over places that lack the first or the last of the bytes that the pattern wants from this step, eight at a time.
     * Those two agree by chance less often than neighbours do.
     */
    private int skipToCandidate(int step, byte[] data, int from, int end) {
        int distance = literalBytes[step] - 1;
        if (distance < 0) {
            return from;
        }
        long first = (steps[step] & 0xFF) * LOW_BITS;
        long last = (steps[step + distance] & 0xFF) * LOW_BITS;
        for (int at = from; at + distance < end; at += Long.BYTES) {
            long differences = (Words.longAt(data, at) ^ first) | (Words.longAt(data, at + distance) ^ last);
            long zeros = (differences - LOW_BITS) & ~differences & HIGH_BITS;
            if (zeros != 0) {
                return at + Long.numberOfTrailingZeros(zeros) / Byte.SIZE;
            }
        }
        return end;
    }

    private static int nextCharacter(byte[] data, int at, int end) {
        int next = at + 1;
        while (next < end && (data[next] & 0xC0) == 0x80) {
            next++;
        }
        return next;
    }
}
