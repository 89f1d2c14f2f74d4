package dev.batchagg.sql.source;

import dev.batchagg.catalyst.Seqs;
import dev.batchagg.catalyst.SparkTypes;
import dev.batchagg.catalyst.Trees;
import dev.batchagg.cluster.spark.Pipelines;
import dev.batchagg.column.Batch;
import dev.batchagg.column.ColumnType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.spark.rdd.RDD;
import org.apache.spark.sql.catalyst.expressions.Alias;
import org.apache.spark.sql.catalyst.expressions.And;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.ExprId;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.catalyst.expressions.NamedExpression;
import org.apache.spark.sql.execution.ColumnarToRowExec;
import org.apache.spark.sql.execution.FileSourceScanExec;
import org.apache.spark.sql.execution.FilterExec;
import org.apache.spark.sql.execution.InputAdapter;
import org.apache.spark.sql.execution.ProjectExec;
import org.apache.spark.sql.execution.ScalarSubquery;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.execution.WholeStageCodegenExec;
import org.apache.spark.sql.execution.metric.SQLMetric;
import org.apache.spark.sql.execution.metric.SQLMetrics;

/**
 * The quickest way to some columns of a physical plan. Filters and projections over a source of columns are computed on
 * vectors, if all of them can be. Otherwise Spark computes the plan's rows.
 */
public final class PlanSource {
    /** Each projection's expressions are put in place of its columns, which more of them could multiply. */
    private static final int MOST_STEPS = 4;

    private final SparkPlan plan;
    private final List<Attribute> columns;
    private SparkPlan below;
    private List<Expression> conditions = List.of();
    private List<Expression> values;

    private PlanSource(SparkPlan plan, List<Attribute> columns) {
        this.plan = plan;
        this.columns = columns;
        below = plan;
        values = List.copyOf(columns);
    }

    /**
     * Batches of these columns, each of which has a {@link SparkTypes#verbatim} type. They may hold NaN, -0.0 and text
     * that is not UTF-8.
     *
     * @param ownSplits counts the splits of files that our reader takes
     */
    public static RDD<Batch> batches(SparkPlan plan, List<Attribute> columns, long memoryBytes, SQLMetric ownSplits) {
        return new PlanSource(plan, columns).batches(SparkTypes.verbatim(columns), memoryBytes, ownSplits);
    }

    /** The same for all of a plan's columns, as these types. */
    public static RDD<Batch> batches(SparkPlan plan, List<ColumnType> types, long memoryBytes) {
        return new PlanSource(plan, Seqs.list(plan.output()))
                .batches(types, memoryBytes, SQLMetrics.createMetric(plan.sparkContext(), "splits"));
    }

    private RDD<Batch> batches(List<ColumnType> types, long memoryBytes, SQLMetric ownSplits) {
        descend();
        boolean isOurs = below instanceof FileSourceScanExec scan && FileScan.canRead(scan);
        if (isOurs && CsvColumns.canRead((FileSourceScanExec) below)) {
            conditions = CsvColumns.inSparksOrder((FileSourceScanExec) below, withSubqueriesRun(conditions));
        }
        if (!isOurs
                && below.supportsColumnar()
                && conditions.isEmpty()
                && values.stream().allMatch(Attribute.class::isInstance)) {
            return read(
                    below.executeColumnar(),
                    below,
                    values.stream().map(Attribute.class::cast).toList(),
                    types,
                    memoryBytes);
        }
        boolean isVerbatim = IntStream.range(0, types.size())
                .allMatch(column -> types.get(column)
                        .equals(SparkTypes.verbatim(columns.get(column).dataType())));
        VectorProgram program = isVerbatim && (isOurs || below.supportsColumnar())
                ? VectorProgram.of(withSubqueriesRun(conditions), withSubqueriesRun(values))
                : null;
        if (program == null) {
            return read(plan.execute(), plan, columns, types, memoryBytes);
        }
        RDD<Batch> read = isOurs
                ? FileScan.batches((FileSourceScanExec) below, program, memoryBytes, ownSplits)
                : read(
                        below.executeColumnar(),
                        below,
                        program.columns(),
                        SparkTypes.verbatim(program.columns()),
                        memoryBytes);
        return Pipelines.after(read, Batch.class, memoryBytes, program);
    }

    private static <T> RDD<Batch> read(
            RDD<T> records, SparkPlan plan, List<Attribute> columns, List<ColumnType> types, long memoryBytes) {
        SparkBatches.Layout layout = SparkBatches.Layout.of(Seqs.list(plan.output()), columns, types);
        Pipelines.Step<T, Batch> step = (input, workspace) -> new SparkBatches(input, layout, workspace.memoryBytes());
        return Pipelines.after(records, Batch.class, memoryBytes, step);
    }

    private void descend() {
        for (int steps = 0; steps <= MOST_STEPS; below = below.children().head()) {
            if (below instanceof ProjectExec project && project.deterministic()) {
                substitute(Seqs.list(project.projectList()));
                steps++;
            } else if (below instanceof FilterExec filter && filter.condition().deterministic()) {
                List<Expression> all = conjuncts(filter.condition());
                all.addAll(conditions);
                conditions = all;
            } else if (!(below instanceof WholeStageCodegenExec
                    || below instanceof InputAdapter
                    || below instanceof ColumnarToRowExec)) {
                return;
            }
        }
    }

    private void substitute(List<NamedExpression> projection) {
        Map<ExprId, Expression> definitions = new HashMap<>();
        for (NamedExpression column : projection) {
            if (column instanceof Alias alias) {
                definitions.put(alias.exprId(), alias.child());
            }
        }
        conditions = substitute(conditions, definitions);
        values = substitute(values, definitions);
    }

    private static List<Expression> substitute(List<Expression> trees, Map<ExprId, Expression> definitions) {
        return trees.stream()
                .map(tree -> Trees.replace(
                        tree, node -> node instanceof Attribute column ? definitions.get(column.exprId()) : null))
                .toList();
    }

    private static List<Expression> conjuncts(Expression condition) {
        List<Expression> all = new ArrayList<>();
        if (condition instanceof And both) {
            all.addAll(conjuncts(both.left()));
            all.addAll(conjuncts(both.right()));
        } else {
            all.add(condition);
        }
        return all;
    }

    /** The nodes that would wait for them are passed over. */
    private static List<Expression> withSubqueriesRun(List<Expression> trees) {
        return trees.stream()
                .map(tree -> Trees.replace(tree, node -> {
                    if (!(node instanceof ScalarSubquery subquery)) {
                        return null;
                    }
                    subquery.updateResult();
                    return new Literal(subquery.eval(null), subquery.dataType());
                }))
                .toList();
    }
}
