package dev.batchagg.stage.arrange;

import static org.assertj.core.api.Assertions.assertThat;

import dev.batchagg.column.Batch;
import dev.batchagg.column.BytesVector;
import dev.batchagg.column.ColumnType;
import dev.batchagg.column.DoubleVector;
import dev.batchagg.column.Field;
import dev.batchagg.column.ListVector;
import dev.batchagg.column.NumberVector;
import dev.batchagg.column.Vector;
import dev.batchagg.plan.Arrangement;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class SortKeysTest {
    @Property(seed = "1", tries = 200)
    void numbersSortByValueAtAnyScale(@ForAll long seed) {
        Random random = new Random(seed);
        NumberVector numbers = new NumberVector(0);
        numbers.appendInfinity(1);
        numbers.appendInfinity(-1);
        numbers.append(Long.MIN_VALUE, 0);
        numbers.append(Long.MAX_VALUE, 0);
        for (int i = 0; i < 10; i++) {
            BigInteger digits = new BigInteger(random.nextInt(90), random);
            BigDecimal value = new BigDecimal(random.nextBoolean() ? digits : digits.negate(), random.nextInt(9) - 3);
            numbers.append(value);
            numbers.append(value.setScale(value.scale() + random.nextInt(20)));
            numbers.append(value.add(BigDecimal.ONE.movePointLeft(25)));
        }
        BytesVector keys = keys(numbers, ColumnType.NUMBER, new Arrangement.Order(0, false));
        for (int left = 0; left < numbers.size(); left++) {
            for (int right = 0; right < numbers.size(); right++) {
                assertThat(Integer.signum(keys.compare(left, keys, right)))
                        .isEqualTo(Integer.signum(numbers.compare(left, numbers, right)));
            }
        }
    }

    @Test
    void textThatIsANumberComesFirst() {
        BytesVector cells = new BytesVector();
        Stream.of("-1e3", "-2", "+.5", "01", "1", "1.0", "9", "10", "12345678901234567890123", "1e30")
                .forEach(cells::append);
        Stream.of("", "\0", "\0\0", "\1", "-", "1.2.3", "1e", "2024-01-01", "a", "a\0", "ab", "é")
                .forEach(cells::append);
        cells.appendNull();
        assertAscends(cells, ColumnType.STRING);
    }

    @Test
    void doublesSortWithTheirExactValues() {
        DoubleVector cells = new DoubleVector();
        Stream.of(Double.NEGATIVE_INFINITY, -1.5, 0.0, Double.MIN_VALUE, 0x1p53).forEach(cells::append);
        cells.appendInFull(new BigDecimal("9007199254740993"));
        Stream.of(1e300, Double.POSITIVE_INFINITY, Double.NaN).forEach(cells::append);
        cells.appendNull();
        assertAscends(cells, ColumnType.DOUBLE);
    }

    @Test
    void listsSortElementByElement() {
        NumberVector elements = new NumberVector(0);
        ListVector lists = new ListVector(elements);
        for (List<Integer> list : List.of(List.<Integer>of(), List.of(0), List.of(0, 9), List.of(0, 10), List.of(1))) {
            list.forEach(element -> elements.append(element, 0));
            lists.appendUpTo(elements.size());
        }
        lists.appendNull();
        assertAscends(lists, ColumnType.listOf(ColumnType.BIGINT));
    }

    @Property(seed = "2", tries = 200)
    void aNumericCutoffKeepsEveryRowThatSortsNoLater(@ForAll long seed) {
        Random random = new Random(seed);
        double[] choices = {Double.NEGATIVE_INFINITY, -1.5, -0.0, 0.0, 0x1p53, Double.POSITIVE_INFINITY, Double.NaN};
        DoubleVector doubles = new DoubleVector();
        NumberVector numbers = new NumberVector(0);
        int rows = 40;
        for (int row = 0; row < rows; row++) {
            switch (random.nextInt(8)) {
                case 0 -> doubles.appendNull();
                case 1 -> doubles.appendInFull(new BigDecimal("9007199254740992.5"));
                default -> doubles.append(choices[random.nextInt(choices.length)]);
            }
            if (random.nextInt(8) == 0) {
                numbers.appendNull();
            } else {
                numbers.append(BigDecimal.valueOf(random.nextInt(-2, 3), random.nextInt(2)));
            }
        }
        Batch batch = new Batch(List.of(doubles, numbers), rows);
        int first = random.nextInt(2);
        RowOrder order = RowOrder.of(
                List.of(new Field("d", ColumnType.DOUBLE), new Field("n", ColumnType.NUMBER)),
                List.of(
                        new Arrangement.Order(first, random.nextBoolean()),
                        new Arrangement.Order(1 - first, random.nextBoolean())));
        BytesVector keys = new SortKeys(order).of(batch);

        for (int last = 0; last < rows; last++) {
            int cutoff = last;
            int[] kept = new int[rows];
            int count = new NumericCutoff(order, batch, cutoff).select(batch, kept);
            assertThat(Arrays.copyOf(kept, count))
                    .contains(IntStream.range(0, rows)
                            .filter(row -> keys.compare(row, keys, cutoff) <= 0)
                            .toArray());
        }
    }

    /** The last cell is null, and so is last in both directions. */
    private static void assertAscends(Vector cells, ColumnType type) {
        int last = cells.size() - 1;
        assertThat(KeySort.order(keys(cells, type, new Arrangement.Order(0, false))))
                .containsExactly(IntStream.rangeClosed(0, last).toArray());
        assertThat(KeySort.order(keys(cells, type, new Arrangement.Order(0, true))))
                .containsExactly(IntStream.rangeClosed(0, last)
                        .map(i -> i == last ? last : last - 1 - i)
                        .toArray());
    }

    private static BytesVector keys(Vector cells, ColumnType type, Arrangement.Order order) {
        return new SortKeys(RowOrder.of(List.of(new Field("c", type)), List.of(order)))
                .of(new Batch(List.of(cells), cells.size()));
    }
}
