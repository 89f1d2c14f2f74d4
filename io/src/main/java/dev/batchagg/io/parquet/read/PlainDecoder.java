package dev.batchagg.io.parquet.read;

import dev.batchagg.column.BytesVector;
import dev.batchagg.column.DoubleVector;
import dev.batchagg.column.NumberVector;
import dev.batchagg.column.Vector;
import dev.batchagg.column.Words;
import dev.batchagg.io.cell.Utf8;
import dev.batchagg.io.parquet.meta.ByteCursor;
import dev.batchagg.io.parquet.meta.CorruptFileException;
import dev.batchagg.io.parquet.meta.Int96;
import dev.batchagg.io.parquet.meta.ValueType;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.UUID;

/** Appends PLAIN values to vectors. Two words of padding must follow the data. */
public final class PlainDecoder {
    private PlainDecoder() {}

    public static void decode(ByteCursor in, int count, ValueType valueType, Vector target) {
        if (target instanceof BytesVector cells && cells.dictionary() != null) {
            // Writing into it would expand the cells from before the chunk's dictionary filled up.
            BytesVector plain = new BytesVector();
            decode(in, count, valueType, plain);
            cells.appendRange(plain, 0, count);
            return;
        }
        switch (valueType.form()) {
            case BOOLEAN, SIGNED, UNSIGNED -> integers(in, count, valueType, (NumberVector) target);
            case FLOATING -> {
                floats(in, count, valueType.width(), (DoubleVector) target);
                ((DoubleVector) target).normalize(target.size() - count);
            }
            case FLOATING_BITS -> floats(in, count, valueType.width(), (DoubleVector) target);
            case BIG_ENDIAN -> decimals(in, count, valueType, (NumberVector) target);
            case INT96 -> {
                for (int i = 0; i < count; i++) {
                    Int96.read(in.array(), in.take(Int96.BYTES), (NumberVector) target);
                }
            }
            case UUID -> {
                ByteBuffer words = ByteBuffer.wrap(in.array());
                for (int i = 0; i < count; i++) {
                    int at = in.take(valueType.width());
                    ((BytesVector) target).append(new UUID(words.getLong(at), words.getLong(at + 8)).toString());
                }
            }
            case BYTES -> bytes(in, count, valueType.width(), (BytesVector) target);
            case TEXT -> {
                bytes(in, count, valueType.width(), (BytesVector) target);
                // Replacing what does not decode could make different keys one, so it is refused.
                CorruptFileException.check(
                        Utf8.isValid((BytesVector) target, target.size() - count),
                        "it is declared as text, and holds bytes that are not UTF-8");
            }
        }
    }

    private static void integers(ByteCursor in, int count, ValueType valueType, NumberVector target) {
        byte[] bytes = in.array();
        int at = in.take((long) count * valueType.width());
        int first = target.extend(count, valueType.scale());
        long[] values = target.unscaled();
        boolean unsigned = valueType.form() == ValueType.Form.UNSIGNED;
        if (valueType.width() == Integer.BYTES) {
            long mask = unsigned ? 0xFFFF_FFFFL : -1;
            for (int i = 0; i < count; i++) {
                values[first + i] = Words.intAt(bytes, at + Integer.BYTES * i) & mask;
            }
        } else if (valueType.width() == Long.BYTES) {
            littleEndian(bytes, at, count).asLongBuffer().get(values, first, count);
            for (int row = first; unsigned && row < first + count; row++) {
                if (values[row] < 0) {
                    target.set(row, new BigDecimal(Long.toUnsignedString(values[row])));
                }
            }
        } else {
            // A boolean has a byte to itself only in statistics.
            values[first] = bytes[at] & 1;
        }
    }

    private static void floats(ByteCursor in, int count, int width, DoubleVector target) {
        byte[] bytes = in.array();
        int at = in.take((long) count * width);
        int first = target.extend(count);
        double[] values = target.values();
        if (width == Double.BYTES) {
            littleEndian(bytes, at, count).asDoubleBuffer().get(values, first, count);
        } else {
            for (int i = 0; i < count; i++) {
                int bits = Words.intAt(bytes, at + width * i);
                values[first + i] = width == Float.BYTES ? Float.intBitsToFloat(bits) : halfToDouble(bits);
            }
        }
    }

    private static ByteBuffer littleEndian(byte[] bytes, int at, int words) {
        return ByteBuffer.wrap(bytes, at, words * Long.BYTES).order(ByteOrder.LITTLE_ENDIAN);
    }

    /** Reads the low 16 bits as IEEE 754 binary16: a sign, 5 bits of exponent and 10 of fraction. */
    private static double halfToDouble(int bits) {
        int exponent = (bits >>> 10) & 31;
        int fraction = bits & 1023;
        double magnitude = switch (exponent) {
            case 0 -> Math.scalb((double) fraction, -24);
            case 31 -> fraction == 0 ? Double.POSITIVE_INFINITY : Double.NaN;
            default -> Math.scalb((double) (fraction + 1024), exponent - 25);
        };
        return (bits & 0x8000) == 0 ? magnitude : -magnitude;
    }

    private static void decimals(ByteCursor in, int count, ValueType valueType, NumberVector target) {
        byte[] bytes = in.array();
        int first = target.extend(count, valueType.scale());
        long[] values = target.unscaled();
        for (int row = first; row < first + count; row++) {
            int length = valueType.width() == ValueType.VARIABLE ? in.readInt() : valueType.width();
            int at = in.take(length);
            int high = length - Long.BYTES;
            if (high <= 0) {
                values[row] = length == 0 ? 0 : Long.reverseBytes(Words.longAt(bytes, at)) >> (-8 * high);
                continue;
            }
            values[row] = Long.reverseBytes(Words.longAt(bytes, at + high));
            // A long holds the value if the bytes above only repeat its sign.
            if (high > Long.BYTES || ((Words.longAt(bytes, at) ^ (values[row] >> 63)) & Words.mask(high)) != 0) {
                target.set(row, new BigDecimal(new BigInteger(bytes, at, length), valueType.scale()));
            }
        }
    }

    /** Passes over values that each have a length, and appends an empty cell for each. */
    static void skipBytes(ByteCursor in, int count, BytesVector target) {
        for (int i = 0; i < count; i++) {
            in.take(in.readInt());
        }
        int first = target.size();
        int end = target.extend(count, 0);
        Arrays.fill(target.offsets(), first, first + count, end);
    }

    private static void bytes(ByteCursor in, int count, int width, BytesVector target) {
        byte[] bytes = in.array();
        int at = in.position();
        int limit = at + in.remaining();
        int first = target.size();
        int end = target.extend(count, 0);
        byte[] data = target.data();
        int[] offsets = target.offsets();
        for (int row = first; row < first + count; row++) {
            int length = width;
            if (width == ValueType.VARIABLE) {
                length = Words.intAt(bytes, at);
                at += Integer.BYTES;
            }
            CorruptFileException.check(length >= 0 && length <= limit - at, "a value runs past the end of its page");
            if (length > data.length - BytesVector.PADDING - end) {
                // The total length is not known ahead, so the vector's end is moved up to here to let it grow.
                offsets[first + count] = end;
                target.extend(0, length);
                data = target.data();
            }
            if (length <= 2 * Long.BYTES) {
                Words.putLong(data, end, Words.longAt(bytes, at));
                Words.putLong(data, end + Long.BYTES, Words.longAt(bytes, at + Long.BYTES));
            } else {
                System.arraycopy(bytes, at, data, end, length);
            }
            at += length;
            end += length;
            offsets[row + 1] = end;
        }
        in.take((long) at - in.position());
    }
}
