package dev.batchagg.sql.source;

import dev.batchagg.catalyst.Overflow;
import dev.batchagg.catalyst.Seqs;
import dev.batchagg.catalyst.SparkRows;
import dev.batchagg.catalyst.SparkTypes;
import dev.batchagg.column.Batch;
import java.io.Serializable;
import java.util.Collections;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.BasePredicate;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.Predicate$;
import org.apache.spark.sql.catalyst.expressions.UnsafeProjection;
import scala.collection.Iterator;

/** A filter and a projection that Spark's generated code computes, a row at a time, for our batches of these columns. */
record RowProgram(List<Attribute> columns, List<Expression> conditions, List<Expression> values)
        implements Serializable {

    /** For one thread. */
    Function<Batch, SparkBatches> compile(long memoryBytes) {
        var schema = Seqs.toScala(columns);
        List<BasePredicate> tests = conditions.stream()
                .map(condition -> Predicate$.MODULE$.create(condition, schema))
                .toList();
        UnsafeProjection projection = UnsafeProjection.create(Seqs.toScala(values), schema);
        SparkRows rows = new SparkRows(
                columns.stream().map(Attribute::dataType).toList(),
                Collections.nCopies(columns.size(), Overflow.FAILS));
        SparkBatches.Layout layout = new SparkBatches.Layout(
                SparkTypes.verbatim(values),
                IntStream.range(0, values.size()).boxed().toList());
        return batch -> {
            rows.start(batch);
            Iterator<InternalRow> results = scala.collection.Iterator$.MODULE$
                    .range(0, batch.rows())
                    .<InternalRow>map(row -> rows.row((Integer) row))
                    .filter(row -> tests.stream().allMatch(test -> test.eval(row)))
                    .map(projection);
            return new SparkBatches(results, layout, memoryBytes);
        };
    }
}
