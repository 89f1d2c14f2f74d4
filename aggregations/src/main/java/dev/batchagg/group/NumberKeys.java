package dev.batchagg.group;

import dev.batchagg.column.ColumnType;
import dev.batchagg.column.Decimals;
import dev.batchagg.column.DoubleVector;
import dev.batchagg.column.NumberVector;
import dev.batchagg.column.Vector;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.HashMap;
import java.util.Map;

/** Keys that are one word: a double's bits, or an exact number at its type's scale. */
final class NumberKeys extends KeyColumn {
    private static final int BYTES_OF_A_WIDE_KEY = 200;

    private final int scale;
    private final Map<BigDecimal, Integer> wideKeys = new HashMap<>();

    NumberKeys(ColumnType type) {
        super(type);
        scale = type.scale();
    }

    @Override
    void assign(Vector keys, int rows, int[] ids) {
        if (keys instanceof DoubleVector doubles) {
            double[] cells = doubles.values();
            for (int row = 0; row < rows; row++) {
                ids[row] = keys.isNull(row) ? nullId() : idOf(Double.doubleToRawLongBits(cells[row]));
            }
            return;
        }
        NumberVector numbers = (NumberVector) keys;
        long[] cells = numbers.unscaled();
        for (int row = 0; row < rows; row++) {
            int digits = scale - numbers.scale(row);
            if (keys.isNull(row)) {
                ids[row] = nullId();
            } else if (digits >= 0 && Decimals.canRaise(cells[row], digits)) {
                ids[row] = idOf(Decimals.raise(cells[row], digits));
            } else {
                ids[row] = idOfOther(numbers, row);
            }
        }
    }

    private int idOf(long word) {
        long hash = Hashes.mix(word);
        for (int slot = firstSlot(hash); ; slot = nextSlot(slot)) {
            long entry = slots[slot];
            if (entry == 0) {
                return add(word, slot, hash);
            }
            if (mayMatch(entry, hash) && hash(id(entry)) == hash) {
                return id(entry);
            }
        }
    }

    private int add(long word, int slot, long hash) {
        if (values instanceof DoubleVector doubles) {
            doubles.append(Double.longBitsToDouble(word));
        } else {
            ((NumberVector) values).append(word, scale);
        }
        return insert(slot, hash, hash);
    }

    private int idOfOther(NumberVector numbers, int row) {
        BigDecimal shortest = numbers.decimal(row).stripTrailingZeros();
        BigDecimal key = shortest.scale() <= scale ? shortest.setScale(scale, RoundingMode.UNNECESSARY) : shortest;
        if (key.scale() == scale && key.unscaledValue().bitLength() < Long.SIZE) {
            return idOf(key.unscaledValue().longValue());
        }
        return wideKeys.computeIfAbsent(key, unused -> {
            ((NumberVector) values).append(key);
            return newId(Hashes.ofCell(numbers, row));
        });
    }

    @Override
    long bytes() {
        return super.bytes() + (long) BYTES_OF_A_WIDE_KEY * wideKeys.size();
    }
}
