package dev.batchagg.rows;

import dev.batchagg.column.ColumnType;
import dev.batchagg.column.Field;
import dev.batchagg.condition.CellTest;
import dev.batchagg.condition.Condition;
import dev.batchagg.io.input.Scan;
import dev.batchagg.time.Granularity;
import java.io.Serializable;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What becomes of each row between the reader and the kernel. Columns are positions in the reader's batches.
 *
 * @param names every column of the input
 * @param columns the columns of a batch
 * @param filter keeps a row if it is true
 * @param required the columns in which a null removes the row, in the order in which they are blamed
 * @param time null if the job has none
 * @param keys with the inputs, the columns that the kernel gets
 */
public record RowRules(
        List<String> names,
        List<Scan.Column> columns,
        @Nullable Condition filter,
        List<Integer> required,
        @Nullable Time time,
        List<Key> keys,
        List<Feed> inputs,
        Lists lists)
        implements Serializable {
    /** Stands for the time column as instants or, in a key, as their buckets. */
    public static final int TIME = -1;

    /** Stands for a column that is true in every row, which is what {@code count(*)} counts under a filter. */
    public static final int EVERY_ROW = -2;

    private static final List<String> REMOVAL_COLUMNS = List.of("_reason", "_column", "_file", "_position", "_raw");

    public record Time(int column, Granularity granularity) implements Serializable {}

    /**
     * A column to group by.
     *
     * @param kept which elements of a list make groups, or null for all
     */
    public record Key(int column, @Nullable CellTest kept) implements Serializable {}

    /**
     * A column to aggregate.
     *
     * @param filter the cell is made null where this is not true
     */
    public record Feed(int column, @Nullable Condition filter) implements Serializable {}

    /** How list keys are taken apart. */
    public record Lists(boolean dropsDuplicates, boolean refusesSeveral) implements Serializable {}

    /** The columns of the removed rows, all of them text. */
    public List<Field> removedRowFields() {
        return Stream.concat(names.stream(), REMOVAL_COLUMNS.stream())
                .map(name -> new Field(name, ColumnType.STRING))
                .toList();
    }

    ColumnType type(int column) {
        return columns.get(column).type();
    }

    String name(int column) {
        return names.get(columns.get(column).index());
    }
}
