package dev.batchagg.aggregate.moments;

import dev.batchagg.wire.Decoder;
import dev.batchagg.wire.Encoder;
import java.math.BigDecimal;
import java.util.List;

/** The moments of one group's values that no slot can hold: infinities, and decimals wider than a long. */
final class Outliers {
    /** Roughly what one holds, with its entry in a map. */
    static final int BYTES = 512;

    long positiveInfinities;
    long negativeInfinities;
    long finiteCount;
    BigDecimal min = BigDecimal.ZERO;
    BigDecimal max = BigDecimal.ZERO;
    BigDecimal sum = BigDecimal.ZERO;
    BigDecimal squares = BigDecimal.ZERO;

    long count() {
        return finiteCount + positiveInfinities + negativeInfinities;
    }

    boolean hasInfinity() {
        return positiveInfinities + negativeInfinities > 0;
    }

    void addInfinity(double sign) {
        if (sign > 0) {
            positiveInfinities++;
        } else {
            negativeInfinities++;
        }
    }

    void add(BigDecimal value) {
        add(1, value, value, value, value.multiply(value));
    }

    private void add(long count, BigDecimal least, BigDecimal most, BigDecimal total, BigDecimal totalSquares) {
        min = finiteCount == 0 ? least : min.min(least);
        max = finiteCount == 0 ? most : max.max(most);
        sum = sum.add(total);
        squares = squares.add(totalSquares);
        finiteCount += count;
    }

    void encode(Encoder out) {
        out.writeCount(positiveInfinities);
        out.writeCount(negativeInfinities);
        out.writeCount(finiteCount);
        if (finiteCount > 0) {
            List.of(min, max, sum, squares).forEach(out::writeDecimal);
        }
    }

    void merge(Decoder in) {
        positiveInfinities += in.readCount();
        negativeInfinities += in.readCount();
        long count = in.readCount();
        if (count > 0) {
            add(count, in.readDecimal(), in.readDecimal(), in.readDecimal(), in.readDecimal());
        }
    }
}
