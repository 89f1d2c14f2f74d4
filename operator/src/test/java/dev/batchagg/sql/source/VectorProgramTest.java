package dev.batchagg.sql.source;

import static org.assertj.core.api.Assertions.assertThat;

import dev.batchagg.catalyst.Overflow;
import dev.batchagg.catalyst.Seqs;
import dev.batchagg.catalyst.SparkRows;
import dev.batchagg.catalyst.SparkTypes;
import dev.batchagg.catalyst.Trees;
import dev.batchagg.sql.Extended;
import dev.batchagg.sql.RandomSql;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.function.Supplier;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.Alias;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.BoundReference;
import org.apache.spark.sql.catalyst.expressions.Cast;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.catalyst.expressions.NamedExpression;
import org.apache.spark.sql.catalyst.plans.logical.Project;
import org.assertj.core.api.SoftAssertions;
import org.junit.jupiter.api.Test;

/** Seeded expressions on vectors beside Spark's. Each row is a batch, so that no other row's failure hides its value. */
class VectorProgramTest {
    private static final int ROUNDS = 20;
    private static final int EXPRESSIONS_IN_A_ROUND = 30;
    private static final long MEMORY_BYTES = 1 << 20;

    private final SoftAssertions softly = new SoftAssertions();
    private int translated;

    @Test
    void eachValueAndErrorIsSparks() {
        Random random = new Random(RandomSql.SEED);
        RandomSql sql = new RandomSql(random, true);
        try (Extended session = new Extended()) {
            session.interpret();
            session.spark.conf().set("spark.sql.alwaysInlineCommonExpr", "true");
            Dataset<Row> table = session.spark.sql(RandomSql.table(100)).localCheckpoint();
            List<InternalRow> rows =
                    List.of(table.queryExecution().executedPlan().executeCollect());
            // Folding would throw the errors of literals while it plans.
            session.spark
                    .conf()
                    .set(
                            "spark.sql.optimizer.excludedRules",
                            "org.apache.spark.sql.catalyst.optimizer.ConstantFolding");
            for (int round = 0; round < ROUNDS * RandomSql.TIMES; round++) {
                session.spark.conf().set("spark.sql.ansi.enabled", round % 2 == 0);

                String[] texts = new String[EXPRESSIONS_IN_A_ROUND];
                Arrays.setAll(texts, each -> sql.anyValue(1 + random.nextInt(3)) + " as c" + each);
                Project plan =
                        (Project) table.selectExpr(texts).queryExecution().optimizedPlan();
                for (NamedExpression value : Seqs.<NamedExpression>list(plan.projectList())) {
                    compare(
                            folded(((Alias) value).child()),
                            Seqs.list(plan.child().output()),
                            rows);
                }
            }
        }
        softly.assertAll();
        assertThat(translated).isGreaterThan(ROUNDS * RandomSql.TIMES * EXPRESSIONS_IN_A_ROUND / 3);
    }

    /** Makes literals of the casts that spell them. */
    private static Expression folded(Expression tree) {
        return Trees.replace(
                tree,
                node -> node instanceof Cast cast
                                && cast.child() instanceof Literal
                                && !(outcome(() -> node.eval(null)) instanceof Class)
                        ? new Literal(node.eval(null), node.dataType())
                        : null);
    }

    private void compare(Expression value, List<Attribute> columns, List<InternalRow> rows) {
        VectorProgram program = VectorProgram.of(List.of(), List.of(value));
        if (program == null) {
            return;
        }
        translated++;
        Expression bound = Trees.replace(
                value,
                node -> node instanceof Attribute column
                        ? new BoundReference(columns.indexOf(column), column.dataType(), true)
                        : null);
        SparkBatches.Layout layout =
                SparkBatches.Layout.of(columns, program.columns(), SparkTypes.verbatim(program.columns()));
        ProgramRun run = new ProgramRun(
                program,
                Seqs.toScala(rows)
                        .iterator()
                        .map(row ->
                                new SparkBatches(Seqs.toScala(List.of(row)).iterator(), layout, MEMORY_BYTES).next()),
                MEMORY_BYTES);
        SparkRows results = new SparkRows(List.of(value.dataType()), List.of(Overflow.FAILS));
        for (InternalRow row : rows) {
            Object sparks = outcome(() -> bound.eval(row));
            Object ours = outcome(() -> {
                results.start(run.next());
                return results.row(0).get(0, value.dataType());
            });
            if (!Objects.deepEquals(ours, sparks)) {
                softly.fail("%s is %s and not %s in row %d", value.sql(), ours, sparks, row.getLong(0));
                return;
            }
        }
    }

    /** A zero has no sign. */
    private static Object outcome(Supplier<Object> evaluation) {
        try {
            Object value = evaluation.get();
            return value instanceof Double || value instanceof Float
                    ? (Object) (((Number) value).doubleValue() + 0.0)
                    : value;
        } catch (RuntimeException failure) {
            return failure.getClass();
        }
    }
}
