package dev.batchagg.kernel;

import static java.util.Objects.requireNonNull;

import dev.batchagg.aggregate.Accumulator;
import dev.batchagg.aggregate.AggregationPlan;
import dev.batchagg.aggregate.Fold;
import dev.batchagg.aggregate.Formula;
import dev.batchagg.aggregate.Measure;
import dev.batchagg.aggregate.ValueSummary;
import dev.batchagg.column.Batch;
import dev.batchagg.column.ColumnType;
import dev.batchagg.column.NumberVector;
import dev.batchagg.column.Vector;
import dev.batchagg.exact.Ratio;
import dev.batchagg.exact.Rounding;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Collects the measures of some groups, one state or kept input at a time, and works out the result's columns. */
final class ResultColumns {
    /** Roughly what a fraction takes. */
    private static final int RATIO_BYTES = 160;

    private final BlockLayout layout;
    private final List<Measure> measures;
    private final int groups;
    private final Vector[] finished;
    // For the measures that arithmetic reads.
    private final Map<Integer, @Nullable Ratio[]> unrounded = new HashMap<>();

    ResultColumns(BlockLayout layout, int groups) {
        this.layout = layout;
        this.groups = groups;
        measures = layout.plan.measures();
        finished = new Vector[measures.size()];
        for (int measure = 0; measure < finished.length; measure++) {
            finished[measure] = Vector.of(measures.get(measure).aggregation().resultType());
            finished[measure].reserve(groups);
        }
        operands(layout.plan).forEach(measure -> unrounded.put(measure, new Ratio[groups]));
    }

    static long bytesForEachGroup(AggregationPlan plan) {
        return 10L
                        * (plan.measures().size()
                                + plan.results().size() / 8
                                + 2 * plan.keys().size())
                + (long) RATIO_BYTES * operands(plan).size();
    }

    private static Set<Integer> operands(AggregationPlan plan) {
        Set<Integer> operands = new HashSet<>();
        for (Formula result : plan.results()) {
            if (result instanceof Formula.Arithmetic) {
                addOperands(result, operands);
            }
        }
        return operands;
    }

    private static void addOperands(Formula formula, Set<Integer> operands) {
        if (formula instanceof Formula.Measured measured) {
            operands.add(measured.measure());
        } else if (formula instanceof Formula.Arithmetic arithmetic) {
            addOperands(arithmetic.left(), operands);
            addOperands(arithmetic.right(), operands);
        }
    }

    /** Finishes the measures of a state, group by group, so that they share the work on each. */
    @SuppressWarnings("unchecked") // Folds with one state name have one class of state.
    void finish(BlockLayout.State state, Accumulator accumulator) {
        int[] served = state.measures().stream().mapToInt(Integer::intValue).toArray();
        List<Fold<Accumulator>> folds = new ArrayList<>();
        for (int measure : served) {
            folds.add((Fold<Accumulator>) measures.get(measure).aggregation());
        }
        for (int group = 0; group < groups; group++) {
            for (int i = 0; i < served.length; i++) {
                folds.get(i).finish(accumulator, group, finished[served[i]]);
            }
        }
        for (int i = 0; i < served.length; i++) {
            @Nullable Ratio[] exact = unrounded.get(served[i]);
            for (int group = 0; exact != null && group < groups; group++) {
                exact[group] = folds.get(i).exact(accumulator, group);
            }
        }
    }

    /** Finishes the measures of a kept input for the next group. */
    void finish(BlockLayout.Kept kept, int group, ValueSummary summary) {
        for (int i = 0; i < kept.measures.size(); i++) {
            Integer measure = kept.measures.get(i);
            kept.aggregations.get(i).finish(summary, finished[measure]);
            @Nullable Ratio[] exact = unrounded.isEmpty() ? null : unrounded.get(measure);
            if (exact != null) {
                exact[group] = kept.aggregations.get(i).exact(summary);
            }
        }
    }

    /** The keys, the results and, with subtotals, the grouping id. */
    Batch toBatch(List<Vector> keys, long[] sizes) {
        AggregationPlan plan = layout.plan;
        List<Vector> columns = new ArrayList<>(keys.subList(0, plan.keys().size()));
        for (Formula result : plan.results()) {
            columns.add(column(result, sizes));
        }
        if (!plan.groupingSets().isEmpty()) {
            columns.add(
                    keys.size() > plan.keys().size() ? keys.get(plan.keys().size()) : NumberVector.constant(0, groups));
        }
        return new Batch(columns, groups);
    }

    private Vector column(Formula result, long[] sizes) {
        if (result instanceof Formula.Measured measured) {
            return finished[measured.measure()];
        }
        ColumnType type = result.type(measures);
        Vector column = Vector.of(type);
        if (result instanceof Formula.GroupSize && column instanceof NumberVector counts) {
            counts.extend(groups, 0);
            System.arraycopy(sizes, 0, counts.unscaled(), 0, groups);
            return column;
        }
        for (int group = 0; group < groups; group++) {
            Ratio value = evaluate(result, group, sizes[group]);
            if (value == null) {
                column.appendNull();
            } else {
                Rounding.append(value, type, column);
            }
        }
        return column;
    }

    private @Nullable Ratio evaluate(Formula formula, int group, long size) {
        if (formula instanceof Formula.Measured measured) {
            Vector column = finished[measured.measure()];
            Ratio exact = requireNonNull(unrounded.get(measured.measure()))[group];
            return exact != null || column.isNull(group) ? exact : Ratio.of(column, group);
        }
        if (formula instanceof Formula.Constant constant) {
            return Ratio.of(constant.value());
        }
        if (!(formula instanceof Formula.Arithmetic arithmetic)) {
            return Ratio.of(size);
        }
        Ratio left = evaluate(arithmetic.left(), group, size);
        Ratio right = evaluate(arithmetic.right(), group, size);
        if (left == null || right == null) {
            return null;
        }
        return switch (arithmetic.operator()) {
            case ADD -> left.plus(right);
            case SUBTRACT -> left.minus(right);
            case MULTIPLY -> left.times(right);
            case DIVIDE -> right.isZero() ? null : left.dividedBy(right);
        };
    }
}
