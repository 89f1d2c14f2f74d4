package dev.batchagg.aggregate;

import dev.batchagg.column.ColumnType;
import java.io.Serializable;
import java.util.List;

/**
 * All that the kernel knows of a job. It takes batches of the keys and then the inputs, and gives batches of the keys
 * and then the results.
 *
 * @param keys no lists: those are taken apart first
 * @param inputs the columns that measures read. A filtered aggregation reads one that is null where the filter fails.
 * @param results {@code group_size} among them
 * @param groupingSets for subtotals, each set's SQL grouping id: the bit of a key that is summed over is set, and the
 *     last key has the lowest. The id is then a last result column, a bigint. Empty without subtotals.
 */
public record AggregationPlan(
        List<ColumnType> keys,
        List<ColumnType> inputs,
        List<Measure> measures,
        List<Formula> results,
        List<Long> groupingSets)
        implements Serializable {}
