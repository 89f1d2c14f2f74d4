package dev.batchagg.group;

import com.dynatrace.hash4j.hashing.Hasher64;
import com.dynatrace.hash4j.hashing.Hashing;
import dev.batchagg.column.BytesVector;
import dev.batchagg.column.NumberVector;
import dev.batchagg.column.Vector;
import java.math.BigDecimal;

/** Hashes that depend on values alone, so that every task agrees on them. */
public final class Hashes {
    static final long OF_NULL = 0x6A09E667F3BCC908L;

    private Hashes() {}

    /** Scrambles a word. No two words give the same result. */
    public static long mix(long word) {
        long bits = word * 0x9E3779B97F4A7C15L;
        bits = (bits ^ bits >>> 32) * 0xD6E8FEB86659FD93L;
        return bits ^ bits >>> 32;
    }

    static long combine(long hash, long word) {
        return mix(hash) + word;
    }

    /** Picks one of several places. Each level divides the same hashes in another way. */
    public static int place(long hash, int level, int places) {
        return (int) (((mix(hash + level) >>> 32) * places) >>> 32);
    }

    /** The hash of a number or of bytes. Equal numbers have one hash whatever their scales. */
    public static long ofCell(Vector vector, int row) {
        if (vector instanceof BytesVector cells) {
            return ofBytes(cells.data(), cells.start(row), cells.end(row));
        }
        NumberVector numbers = (NumberVector) vector;
        long unscaled = numbers.unscaled()[row];
        int scale = numbers.scale(row);
        if (scale == NumberVector.WIDE) {
            BigDecimal shortest = numbers.decimal(row).stripTrailingZeros();
            if (shortest.unscaledValue().bitLength() >= Long.SIZE) {
                return mix(combine(shortest.hashCode(), shortest.unscaledValue().longValue()));
            }
            unscaled = shortest.unscaledValue().longValue();
            scale = shortest.scale();
        }
        for (; unscaled != 0 && unscaled % 10 == 0; scale--) {
            unscaled /= 10;
        }
        return mix(combine(unscaled == 0 ? 0 : scale, unscaled));
    }

    static long ofBytes(byte[] data, int from, int to) {
        return Bytes.HASHER.hashBytesToLong(data, from, to - from);
    }

    /** Apart, so that it loads only if used. */
    private static final class Bytes {
        static final Hasher64 HASHER = Hashing.wyhashFinal4();
    }
}
