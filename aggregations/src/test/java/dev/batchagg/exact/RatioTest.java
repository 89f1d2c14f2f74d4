package dev.batchagg.exact;

import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigDecimal;
import java.util.SplittableRandom;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class RatioTest {
    @Property(seed = "1", tries = 2000)
    void roundsAsTheParserDoes(@ForAll long seed) {
        SplittableRandom random = new SplittableRandom(seed);
        BigDecimal value = BigDecimal.valueOf(random.nextLong() >> random.nextInt(64), random.nextInt(-320, 350));
        assertThat(Ratio.of(value).toDouble()).isEqualTo(Double.parseDouble(value.toString()) + 0.0);
    }

    @Property(seed = "1", tries = 2000)
    void agreesWithTheHardware(@ForAll long seed) {
        SplittableRandom random = new SplittableRandom(seed);
        double left = anyDouble(random);
        double right = anyDouble(random);
        assertThat((Double) Ratio.of(left).plus(Ratio.of(right)).toDouble()).isEqualTo((Double) (left + right + 0.0));
        assertThat((Double) Ratio.of(left).times(Ratio.of(right)).toDouble()).isEqualTo((Double) (left * right + 0.0));
        assertThat((Double) Ratio.of(left).dividedBy(Ratio.of(right)).toDouble())
                .isEqualTo((Double) (left / right + 0.0));
    }

    @Test
    void takesRootsOfValuesBeyondADouble() {
        assertThat(Ratio.of(1e300).times(Ratio.of(1e300)).squareRoot()).isEqualTo(1e300);
        assertThat(Ratio.of(1e-300).times(Ratio.of(1e-300)).squareRoot()).isEqualTo(1e-300);
    }

    private static double anyDouble(SplittableRandom random) {
        double[] edges = {0, Double.MIN_VALUE, Double.MAX_VALUE, Double.NEGATIVE_INFINITY, Double.POSITIVE_INFINITY, 0.5
        };
        return random.nextInt(3) == 0
                ? edges[random.nextInt(edges.length)]
                : Double.longBitsToDouble(random.nextLong());
    }
}
