package dev.batchagg.aggregate.sketch;

import static dev.batchagg.aggregate.Folding.bind;
import static dev.batchagg.aggregate.Folding.column;
import static dev.batchagg.aggregate.Folding.result;
import static dev.batchagg.column.ColumnType.DOUBLE;
import static dev.batchagg.column.ColumnType.NUMBER;
import static dev.batchagg.column.ColumnType.STRING;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.batchagg.aggregate.Call;
import dev.batchagg.column.BytesVector;
import dev.batchagg.column.DoubleVector;
import dev.batchagg.column.Vector;
import dev.batchagg.exact.Ratio;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.Random;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;

class SketchesTest {
    @Property(seed = "1", tries = 120)
    void quantilesKeepTheirBound(@ForAll long seed, @ForAll @IntRange(max = 100) int percent) {
        Random random = new Random(seed);
        int shape = random.nextInt(5);
        double[] values = new double[1 + random.nextInt(3000)];
        Arrays.setAll(values, i -> switch (shape) {
            case 0 -> random.nextGaussian();
            case 1 -> 1.7e9 + random.nextInt(100_000);
            case 2 -> Double.MIN_VALUE * random.nextInt(5000);
            case 3 -> Math.scalb(random.nextGaussian(), random.nextInt(2000) - 1000);
            default -> (i % 2 == 0 ? 1 : -1) * (100 + random.nextDouble());
        });
        DoubleVector cells = new DoubleVector();
        Arrays.stream(values).forEach(cells::append);
        Arrays.sort(values);
        for (int share : new int[] {percent, 50}) {
            int hundredths = (values.length - 1) * share;
            BigDecimal lower = new BigDecimal(values[hundredths / 100]);
            BigDecimal step = new BigDecimal(values[(hundredths + 99) / 100]).subtract(lower);
            double exact = Ratio.of(lower.add(step.multiply(BigDecimal.valueOf(hundredths % 100, 2))))
                    .toDouble();
            double bound = values.length <= QuantileSketch.BUCKETS ? 0 : Math.abs(exact) / 128 + Math.ulp(exact);
            assertThat((Double) result(bind("approx_quantile", DOUBLE, share + "e-2"), cells))
                    .isCloseTo(exact, within(bound));
        }
    }

    @Test
    void smallMediansAreExact() {
        Vector numbers = column(NUMBER, "0.2 0.10 null -Infinity 123456789012345678901234");
        assertThat(result(bind("approx_median", NUMBER), numbers)).isEqualTo(0.15);
        assertThat(result(bind("approx_median", NUMBER, Call.MedianMethod.LOWER), numbers))
                .isEqualTo(0.1);
        assertThat(result(bind("approx_median", DOUBLE), column(DOUBLE, "Infinity -Infinity")))
                .isEqualTo(Double.NaN);
        assertThat(result(bind("approx_median", DOUBLE), column(DOUBLE, "null")))
                .isNull();
    }

    @Test
    void refusesAFractionAboveOne() {
        assertThatThrownBy(() -> bind("approx_quantile", DOUBLE, "90"))
                .hasMessageContainingAll("from 0 to 1", "not 90");
    }

    @Property(seed = "1", tries = 25)
    void distinctCountsAreCloseAndRepeatable(@ForAll @IntRange(min = 100, max = 160) int tenthsOfBits) {
        int distinct = (int) Math.pow(2, tenthsOfBits / 10.0);
        assertThat((Long) result(bind("approx_distinct", STRING), words(distinct)))
                .isCloseTo(distinct, within(distinct / 40L));
    }

    @Test
    void smallDistinctCountsAreExact() {
        assertThat(result(bind("approx_distinct", STRING), words(DistinctSketch.EXACT_VALUES)))
                .isEqualTo((long) DistinctSketch.EXACT_VALUES);
        Vector numbers = column(
                NUMBER,
                "1 1.0 1.000000000000000000000000 10 1e1 0 0.0 null Infinity -Infinity 1e30 1" + "0".repeat(30));
        assertThat(result(bind("approx_distinct", NUMBER), numbers)).isEqualTo(6L);
        Vector nearALongsEnd =
                column(NUMBER, "1e18 1000000000000000000 10e17 1e19 10e18 10000000000000000000.0 2.5 2.50 25");
        assertThat(result(bind("approx_distinct", NUMBER), nearALongsEnd)).isEqualTo(4L);
        assertThat(result(bind("approx_distinct", NUMBER), column(NUMBER, "null")))
                .isEqualTo(0L);
    }

    private static Vector words(int distinct) {
        BytesVector words = new BytesVector();
        IntStream.range(0, distinct + distinct / 2).forEach(i -> words.append("visitor-" + i % distinct));
        return words;
    }
}
