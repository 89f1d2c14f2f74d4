package dev.batchagg.aggregate.sketch;

import dev.batchagg.column.BytesVector;
import dev.batchagg.column.Decimals;
import dev.batchagg.column.DoubleVector;
import dev.batchagg.column.NumberVector;
import dev.batchagg.column.Vector;
import dev.batchagg.column.Words;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.Arrays;

/** A 64-bit hash of a cell's value, whatever its scale or encoding. Stored states depend on it: it must not change. */
final class CellHash {
    private CellHash() {}

    static long of(Vector cells, int row) {
        if (cells instanceof NumberVector numbers) {
            return ofNumber(numbers, row);
        }
        if (cells instanceof DoubleVector doubles) {
            return mix(Double.doubleToLongBits(doubles.values()[row]));
        }
        BytesVector bytes = (BytesVector) cells;
        return ofBytes(bytes.data(), bytes.start(row), bytes.end(row));
    }

    /** Stafford's thirteenth variant of the MurmurHash3 finaliser, which is one to one. */
    static long mix(long value) {
        long mixed = (value ^ value >>> 30) * 0xBF58476D1CE4E5B9L;
        mixed = (mixed ^ mixed >>> 27) * 0x94D049BB133111EBL;
        return mixed ^ mixed >>> 31;
    }

    private static long ofNumber(NumberVector numbers, int row) {
        if (numbers.scale(row) != NumberVector.WIDE) {
            return ofDecimal(numbers.unscaled()[row], numbers.scale(row));
        }
        BigDecimal value = numbers.decimal(row).stripTrailingZeros();
        BigInteger unscaled = value.unscaledValue();
        if (unscaled.bitLength() < Long.SIZE) {
            return ofDecimal(unscaled.longValue(), value.scale());
        }
        byte[] bytes = unscaled.toByteArray();
        return mix(ofBytes(Arrays.copyOf(bytes, bytes.length + Long.BYTES), 0, bytes.length) + value.scale());
    }

    /** Equal values meet at the scale nearest to 0 at which a long holds them, so whole numbers need no division. */
    private static long ofDecimal(long unscaled, int scale) {
        if (scale == 0) {
            return mix(unscaled);
        }
        if (unscaled == 0 || (scale < 0 && Decimals.canRaise(unscaled, -scale))) {
            return mix(Decimals.raise(unscaled, Math.abs(scale)));
        }
        long digits = unscaled;
        int least = scale;
        for (; least != 0 && digits % 10 == 0; digits /= 10) {
            least--;
        }
        return mix(least == 0 ? digits : mix(digits) + least);
    }

    private static long ofBytes(byte[] padded, int from, int to) {
        long hash = mix(to - from);
        for (int at = from; at < to; at += Long.BYTES) {
            hash = mix(hash ^ (Words.longAt(padded, at) & Words.mask(Math.min(Long.BYTES, to - at))));
        }
        return hash;
    }
}
