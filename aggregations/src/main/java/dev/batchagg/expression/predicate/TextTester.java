package dev.batchagg.expression.predicate;

import dev.batchagg.column.BytesVector;
import dev.batchagg.column.SpelledNumber;
import dev.batchagg.column.Vector;
import dev.batchagg.expression.Truth;
import dev.batchagg.expression.predicate.CellTest.End;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Tests text as UTF-8 bytes, whose order is that of code points. */
interface TextTester extends Tester {
    /** A word of padding must follow the cell, as it does in a vector. */
    boolean passes(byte[] data, int start, int end);

    @Override
    default void test(Vector cells, int from, int to, byte[] truths) {
        BytesVector text = (BytesVector) cells;
        byte[] data = text.data();
        for (int row = from; row < to; row++) {
            truths[row] = Truth.of(passes(data, text.start(row), text.end(row)));
        }
    }

    static TextTester within(CellTest.TextRange range) {
        TextTester above = beyond(range.low(), 1);
        TextTester below = beyond(range.high(), -1);
        return (data, start, end) -> above.passes(data, start, end) && below.passes(data, start, end);
    }

    private static TextTester beyond(@Nullable End<String> limit, int side) {
        if (limit == null) {
            return (data, start, end) -> true;
        }
        byte[] value = limit.value().getBytes(StandardCharsets.UTF_8);
        int least = limit.included() ? 0 : 1;
        return (data, start, end) -> side * Arrays.compareUnsigned(data, start, end, value, 0, value.length) >= least;
    }

    static TextTester among(List<String> values) {
        // By length first, so that most steps of a search read no bytes.
        byte[][] sorted = values.stream()
                .map(value -> value.getBytes(StandardCharsets.UTF_8))
                .sorted(Comparator.<byte[]>comparingInt(value -> value.length).thenComparing(Arrays::compare))
                .toArray(byte[][]::new);
        return (data, start, end) -> {
            int low = 0;
            int high = sorted.length - 1;
            while (low <= high) {
                int middle = (low + high) >>> 1;
                byte[] value = sorted[middle];
                int order = end - start != value.length
                        ? end - start - value.length
                        : Arrays.compare(data, start, end, value, 0, value.length);
                if (order == 0) {
                    return true;
                } else if (order < 0) {
                    high = middle - 1;
                } else {
                    low = middle + 1;
                }
            }
            return false;
        };
    }

    static Tester asNumbers(Tester ofNumbers) {
        SpelledNumber number = new SpelledNumber();
        byte[] truth = new byte[1];
        return (cells, from, to, truths) -> {
            BytesVector text = (BytesVector) cells;
            for (int row = from; row < to; row++) {
                truth[0] = Truth.UNKNOWN;
                if (number.parse(text.data(), text.start(row), text.end(row))) {
                    ofNumbers.test(number.value(), 0, 1, truth);
                }
                truths[row] = truth[0];
            }
        };
    }
}
