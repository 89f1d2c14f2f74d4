package dev.batchagg.plan;

import dev.batchagg.column.ColumnType;
import dev.batchagg.time.Granularity;
import java.io.Serializable;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What a plan's keys, inputs and measures mean, in the same order, so that stored states can be matched. Columns have
 * the input's own spelling and filters are canonical SQL, so two jobs that mean the same have equal definitions.
 *
 * @param measures for messages, such as {@code quantile(price, 0.9)}
 * @param filter the job's {@code --where}
 * @param meanings to that filter and the intervals
 * @param chosen by an option's name, the columns that its names and globs came to
 */
public record Definitions(
        List<Key> keys,
        List<Input> inputs,
        List<String> measures,
        @Nullable String timeColumn,
        @Nullable Granularity granularity,
        @Nullable String filter,
        List<Interval> intervals,
        Meanings meanings,
        Map<String, List<String>> chosen)
        implements Serializable {
    /** The column that {@code count(*)} reads under a filter. */
    public static final String EVERY_ROW = "*";

    /**
     * One key.
     *
     * @param name as the result spells it
     * @param type of one value, also for a list
     * @param keptValues in order, or empty if all are kept
     */
    public record Key(
            String name, String column, ColumnType type, boolean isList, boolean isTime, List<String> keptValues)
            implements Serializable {}

    /** A column as some aggregation reads it, with its filter and what columns mean to that. */
    public record Input(
            String column, ColumnType type, @Nullable String filter, Meanings meanings) implements Serializable {}

    /** From one instant up to, but not including, another. */
    public record Interval(Instant from, Instant to) implements Serializable {}
}
