package dev.batchagg.aggregate.moments;

import static dev.batchagg.aggregate.Folding.bind;
import static org.assertj.core.api.Assertions.assertThat;

import dev.batchagg.column.Batch;
import dev.batchagg.column.ColumnType;
import dev.batchagg.column.DoubleVector;
import dev.batchagg.column.NumberVector;
import dev.batchagg.column.Vector;
import dev.batchagg.wire.Decoder;
import dev.batchagg.wire.Encoder;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;

class MomentsTest {
    private static final int BATCHES = 12;
    private static final int ROWS = 400;

    /** There are enough rows for the state to give up its main scale, and new groups keep coming. */
    @Property(tries = 40, seed = "7")
    void valuesOfManyMagnitudesAreExact(
            @ForAll long seed,
            @ForAll boolean binary,
            @ForAll boolean sumsOnly,
            @ForAll @IntRange(min = 1, max = 40) int groups) {
        Random random = new Random(seed);
        ColumnType type = binary ? ColumnType.DOUBLE : ColumnType.NUMBER;
        int span = 20 + random.nextInt(300);
        int least = binary && random.nextBoolean() ? -1100 : -span / 2;
        List<List<BigDecimal>> values =
                Stream.<List<BigDecimal>>generate(ArrayList::new).limit(groups).toList();
        Moments state = Moments.of(type, sumsOnly);
        for (int batch = 1; batch <= BATCHES; batch++) {
            int known = Math.max(1, groups * batch / BATCHES);
            int[] rowGroups = random.ints(ROWS, 0, known).toArray();
            Vector cells = Vector.of(type);
            for (int group : rowGroups) {
                int exponent = least + random.nextInt(span);
                long digits = random.nextInt(10) == 0 ? 0 : random.nextLong() >> 11;
                if (random.nextInt(20) == 0) {
                    cells.appendNull();
                } else if (cells instanceof DoubleVector doubles) {
                    doubles.append(Math.scalb((double) digits, exponent) + 0.0);
                    values.get(group).add(doubles.decimal(doubles.size() - 1));
                } else {
                    ((NumberVector) cells).append(digits, exponent / 4);
                    values.get(group).add(BigDecimal.valueOf(digits, exponent / 4));
                }
            }
            state.grow(known);
            state.add(rowGroups, new Batch(List.of(cells), ROWS));
        }

        Moments merged = Moments.of(type, sumsOnly);
        merged.grow(groups);
        for (int group = 0; group < groups; group++) {
            Encoder out = new Encoder();
            state.encode(group, out);
            merged.merge(group, new Decoder(out.toBytes()));
            for (String function : sumsOnly ? List.of("sum") : List.of("sum", "min", "max", "var")) {
                DoubleVector results = new DoubleVector();
                for (Moments each : List.of(state, merged)) {
                    ((MomentFold) bind(function, type)).finish(each, group, results);
                }
                for (int row = 0; row < 2 && !values.get(group).isEmpty(); row++) {
                    assertThat(results.values()[row] + 0.0)
                            .as(function)
                            .isEqualTo(Double.parseDouble(expected(function, values.get(group))
                                            .toString())
                                    + 0.0);
                }
            }
        }
    }

    /** Values with few bits set make sums that are at a tie, or one bit from it. */
    @Property(tries = 2000, seed = "7")
    void aSlotsSumIsRoundedOnce(@ForAll long seed) {
        Random random = new Random(seed);
        long[] slot = new long[Slot.LONGS];
        BigInteger sum = BigInteger.ZERO;
        long sign = random.nextBoolean() ? 1 : -1;
        for (int left = 1 + random.nextInt(12); left > 0; left--) {
            long value = left > 3 ? sign << 62 : (random.nextBoolean() ? 1L : -1L) << random.nextInt(14);
            Slot.addToSumOnly(slot, 0, value);
            sum = sum.add(BigInteger.valueOf(value));
        }

        assertThat(Slot.roundSum(slot, 0)).isEqualTo(sum.doubleValue());
    }

    @Property(tries = 50, seed = "7")
    void runsOfAnyLengthGoToTheirGroups(@ForAll long seed) {
        Random random = new Random(seed);
        int[] groups = new int[2000];
        NumberVector cells = new NumberVector(0);
        long[] sums = new long[3];
        for (int row = 0; row < groups.length; row++) {
            groups[row] = row > 0 && random.nextInt(200) > 0 ? groups[row - 1] : random.nextInt(sums.length);
            cells.append(random.nextLong() >> 12, 0);
            sums[groups[row]] += cells.unscaled()[row];
        }
        Moments state = Moments.of(ColumnType.BIGINT, /* sumsOnly= */ true);
        state.grow(sums.length);

        state.add(groups, new Batch(List.of(cells), groups.length));

        for (int group : groups) {
            assertThat(state.group(group).exactSum().toDecimal(0))
                    .isEqualByComparingTo(BigDecimal.valueOf(sums[group]));
        }
    }

    @Property(tries = 200, seed = "7")
    void theSumOfOneGroupCarriesPastALong(@ForAll List<Long> values) {
        NumberVector cells = new NumberVector(0);
        values.forEach(value -> cells.append(value, 0));
        Moments state = Moments.of(ColumnType.BIGINT, /* sumsOnly= */ true);
        state.grow(1);

        state.add(new int[values.size()], new Batch(List.of(cells), values.size()));
        state.add(new int[values.size()], new Batch(List.of(cells), values.size()));

        assertThat(state.group(0).count()).isEqualTo(2L * values.size());
        assertThat(state.group(0).exactSum().toDecimal(0))
                .isEqualByComparingTo(values.stream()
                        .map(value -> BigDecimal.valueOf(value).add(BigDecimal.valueOf(value)))
                        .reduce(BigDecimal.ZERO, BigDecimal::add));
    }

    private static BigDecimal expected(String function, List<BigDecimal> values) {
        BigDecimal sum = values.stream().reduce(BigDecimal.ZERO, BigDecimal::add);
        BigDecimal count = BigDecimal.valueOf(values.size());
        return switch (function) {
            case "sum" -> sum;
            case "min" -> values.stream().reduce(BigDecimal::min).orElseThrow();
            case "max" -> values.stream().reduce(BigDecimal::max).orElseThrow();
            default ->
                values.stream()
                        .map(value -> value.pow(2))
                        .reduce(BigDecimal.ZERO, BigDecimal::add)
                        .multiply(count)
                        .subtract(sum.pow(2))
                        .divide(count.pow(2), new MathContext(60));
        };
    }
}
