package dev.batchagg.group;

import dev.batchagg.column.ColumnType;
import dev.batchagg.column.DoubleVector;
import dev.batchagg.column.NumberVector;
import dev.batchagg.column.Vector;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Keys that are one word: a double's bits, or an exact number at its type's scale. */
final class NumberKeys extends KeyColumn {
    private static final int BYTES_OF_A_WIDE_KEY = 200;
    /** Words from zero up to this can find their ids in an array, as long as it is not mostly empty. */
    private static final int MOST_DIRECT = 1 << 20;

    private static final int DIRECT_FOR_EACH_KEY = 8;

    private static final int SAMPLED_ROWS = 16;

    private final int scale;
    private final Map<BigDecimal, Integer> wideKeys = new HashMap<>();
    private long[] words = new long[0];
    // Each small word's id plus one, or zero before it is looked up.
    private int[] direct = new int[0];

    NumberKeys(ColumnType type) {
        super(type);
        scale = type.scale();
    }

    @Override
    void lookUp(Vector keys, int rows, int[] ids) {
        long[] cells = words(keys, rows);
        if (cells == null) {
            for (int row = 0; row < rows; row++) {
                ids[row] = keys.isNull(row) ? nullId() : idOfCell((NumberVector) keys, row);
            }
            return;
        }
        for (int from = 0; from < rows; from += STRIP) {
            int to = Math.min(rows, from + STRIP);
            if (comeInRuns(cells, from, to)) {
                assignByRun(keys, cells, from, to, ids);
            } else if (areSmall(cells, from, to)) {
                assignDirectly(keys, cells, from, to, ids);
            } else {
                assignByHash(keys, cells, from, to, ids);
            }
        }
        markNulls(keys, 0, rows, ids);
    }

    @Override
    void append(Vector keys, int rows, int[] ids) {
        long[] cells = words(keys, rows);
        if (cells == null || keys.mayHaveNulls()) {
            assign(keys, rows, ids);
            return;
        }
        if (values instanceof NumberVector numbers) {
            int first = numbers.extend(rows, scale);
            System.arraycopy(cells, 0, numbers.unscaled(), first, rows);
        } else {
            values.appendRange(keys, 0, rows);
        }
        long[] hashes = stripHashes(rows);
        for (int row = 0; row < rows; row++) {
            hashes[row] = Hashes.mix(cells[row]);
        }
        newIds(hashes, rows, ids, 0);
    }

    /** The keys as words, or null if one is none. */
    private long @Nullable [] words(Vector keys, int rows) {
        if (keys instanceof NumberVector numbers && numbers.isUniform() && numbers.scale() == scale) {
            return numbers.unscaled();
        }
        if (words.length < rows) {
            words = new long[rows];
        }
        if (keys instanceof DoubleVector doubles) {
            for (int row = 0; row < rows; row++) {
                words[row] = Double.doubleToRawLongBits(doubles.values()[row]);
            }
            return words;
        }
        NumberVector numbers = (NumberVector) keys;
        for (int row = 0; row < rows; row++) {
            if (!numbers.fitsAt(row, scale)) {
                return null;
            }
            words[row] = numbers.unscaledAt(row, scale);
        }
        return words;
    }

    /** Sorted keys and the buckets of events mostly equal the one before. */
    private static boolean comeInRuns(long[] cells, int from, int to) {
        int changes = 0;
        for (int row = from + 1; row < Math.min(to, from + SAMPLED_ROWS); row++) {
            changes += isNonZero(cells[row] ^ cells[row - 1]);
        }
        return changes < SAMPLED_ROWS / 2;
    }

    private void assignByRun(Vector keys, long[] cells, int from, int to, int[] ids) {
        for (int row = from; row < to; ) {
            if (keys.isNull(row)) {
                row++;
                continue;
            }
            long word = cells[row];
            int id = idOf(word);
            do {
                ids[row++] = id;
            } while (row < to && cells[row] == word);
        }
    }

    private boolean areSmall(long[] cells, int from, int to) {
        long bits = 0;
        for (int row = from; row < to; row++) {
            bits |= cells[row];
        }
        if (bits >= direct.length && bits < Math.min(MOST_DIRECT, DIRECT_FOR_EACH_KEY * (size() + 128L))) {
            direct = Arrays.copyOf(direct, 2 * Integer.highestOneBit((int) bits | 1));
        }
        return bits >= 0 && bits < direct.length;
    }

    private void assignDirectly(Vector keys, long[] cells, int from, int to, int[] ids) {
        int[] known = direct;
        int unknown = 0;
        for (int row = from; row < to; row++) {
            int id = known[(int) cells[row]] - 1;
            ids[row] = id;
            unknown |= id;
        }
        for (int row = from; unknown < 0 && row < to; row++) {
            if (ids[row] < 0 && !keys.isNull(row)) {
                ids[row] = idOf(cells[row]);
                known[(int) cells[row]] = ids[row] + 1;
            }
        }
    }

    private void assignByHash(Vector keys, long[] cells, int from, int to, int[] ids) {
        long[] hashes = stripHashes(to - from);
        for (int row = from; row < to; row++) {
            hashes[row - from] = Hashes.mix(cells[row]);
        }
        int missed = guessByHash(hashes, to - from, ids, from);
        int[] misses = stripMisses();
        for (int miss = 0; miss < missed; miss++) {
            int row = from + misses[miss];
            ids[row] = keys.isNull(row) ? nullId() : idOf(cells[row]);
        }
    }

    /** No two words have one hash, so the hash is all there is to compare. */
    private int idOf(long word) {
        long hash = Hashes.mix(word);
        for (int slot = firstSlot(hash); ; slot = nextSlot(slot)) {
            int entry = slots[slot];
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
        return insert(slot, hash);
    }

    private int idOfCell(NumberVector numbers, int row) {
        if (numbers.fitsAt(row, scale)) {
            return idOf(numbers.unscaledAt(row, scale));
        }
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
        return super.bytes() + 8L * words.length + 4L * direct.length + (long) BYTES_OF_A_WIDE_KEY * wideKeys.size();
    }
}
