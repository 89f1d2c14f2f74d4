package dev.batchagg.aggregate.basic;

import dev.batchagg.aggregate.AggregateFunction;
import dev.batchagg.aggregate.Aggregation;
import dev.batchagg.aggregate.Call;
import dev.batchagg.aggregate.Fold;
import dev.batchagg.column.ColumnType;
import dev.batchagg.column.DoubleVector;
import dev.batchagg.column.ListVector;
import dev.batchagg.column.NumberVector;
import dev.batchagg.column.Vector;
import java.math.BigDecimal;
import java.util.List;

/**
 * {@code histogram(c, edges...)}: the counts below the first edge, from each edge up to the next, and from the last.
 *
 * <p>Integers, decimals and numbers from text are compared with the edges exactly. In a float or double column an edge
 * is the nearest value of that type, or a stored 0.3 would fall just below the edge 0.3.
 */
public final class Histogram implements AggregateFunction {
    /** Edges with more digits than this either side of the point are beyond any value. */
    private static final int MAX_SCALE = 400;

    @Override
    public String name() {
        return "histogram";
    }

    @Override
    public Aggregation bind(Call call) {
        call.requireNumbers();
        List<BigDecimal> edges =
                call.arguments().stream().map(BigDecimal::stripTrailingZeros).toList();
        if (edges.isEmpty()) {
            throw call.invalid("it takes one or more edges after the column, as in histogram(c, 0, 10, 100).");
        }
        for (int i = 0; i < edges.size(); i++) {
            if (Math.abs(edges.get(i).scale()) > MAX_SCALE) {
                throw call.invalid("the edge " + call.arguments().get(i) + " is out of range.");
            }
            if (i > 0 && edges.get(i).compareTo(edges.get(i - 1)) <= 0) {
                throw call.invalid(
                        "its edges must ascend, but " + call.arguments().get(i) + " follows "
                                + call.arguments().get(i - 1) + ".");
            }
        }
        return new Binned(call.type(), edges);
    }

    private record Binned(ColumnType type, List<BigDecimal> edges) implements Fold<Tallies> {
        @Override
        public ColumnType resultType() {
            return ColumnType.listOf(ColumnType.BIGINT);
        }

        @Override
        public String stateName() {
            return "histogram" + edges;
        }

        @Override
        public Tallies newState() {
            Vector bounds = Vector.of(type);
            for (BigDecimal edge : edges) {
                if (bounds instanceof DoubleVector doubles) {
                    String text = edge.toString();
                    boolean single = type.kind() == ColumnType.Kind.FLOAT;
                    doubles.append((single ? Float.parseFloat(text) : Double.parseDouble(text)) + 0.0);
                } else {
                    ((NumberVector) bounds).append(edge);
                }
            }
            return new Tallies(edges.size() + 1, (cells, row) -> edgesUpTo(bounds, cells, row));
        }

        private static int edgesUpTo(Vector bounds, Vector cells, int row) {
            int low = 0;
            for (int high = bounds.size(); low < high; ) {
                int middle = (low + high) >>> 1;
                if (cells.compare(row, bounds, middle) < 0) {
                    high = middle;
                } else {
                    low = middle + 1;
                }
            }
            return low;
        }

        @Override
        public void finish(Tallies state, int group, Vector result) {
            ListVector lists = (ListVector) result;
            NumberVector counts = (NumberVector) lists.elements();
            for (int bin = 0; bin <= edges.size(); bin++) {
                counts.append(state.count(group, bin), 0);
            }
            lists.appendUpTo(counts.size());
        }
    }
}
