package dev.batchagg.dataset;

import static java.util.Objects.requireNonNull;

import dev.batchagg.error.InvalidJobException;
import dev.batchagg.error.RefusedDataException;
import dev.batchagg.job.OutputOptions;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.spark.sql.AnalysisException;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.functions;

/** Writes a finished result to the catalogue. An old table stays until the new one is whole. */
record OutputTable(SparkSession spark, TableName name, OutputOptions options) {
    /** Refuses a table that the job may not write. */
    void check(Lineage input, Configuration hadoop) {
        TableName standing = ExistingTable.find(spark, name) == null ? aside() : name;
        ExistingTable old = ExistingTable.find(spark, standing);
        if (old == null) {
            return;
        }
        if (Lineage.of(spark.table(standing.quoted()), hadoop).overlaps(input)) {
            throw refusal("it is the input, or holds it. Name another --output-table.");
        } else if (old.isView()) {
            throw refusal("it is a view. Name another --output-table.");
        } else if (!options.overwrite()) {
            throw refusal("it exists. --overwrite replaces it.");
        } else if (old.isPlainFiles() && old.external()) {
            throw refusal("it is an external table of plain files, which Spark deletes before it writes the new ones. "
                    + "Replace its folder with --output-dir and --output-name.");
        }
    }

    private InvalidJobException refusal(String reason) {
        return new InvalidJobException("Cannot write table " + name + ": " + reason);
    }

    /** Refuses a result that would take more from the old table than it brings. */
    void checkReplacement(Dataset<Row> rows, long count) {
        recover();
        ExistingTable old = ExistingTable.find(spark, name);
        if (old == null) {
            return;
        }
        if (count == 0) {
            if (options.allowEmpty()) {
                return;
            }
            throw new RefusedDataException(
                    "Cannot replace table " + name + " with a result that has no rows. --allow-empty allows it.");
        }
        if (!old.partitionColumns().isEmpty()) {
            Column[] keys =
                    old.partitionColumns().stream().map(ResultReader::column).toArray(Column[]::new);
            if (!List.of(rows.columns()).containsAll(old.partitionColumns())
                    || !spark.table(name.quoted())
                            .select(keys)
                            .except(rows.select(keys))
                            .isEmpty()) {
                throw refusal("it has partitions by " + String.join(", ", old.partitionColumns())
                        + " that this run does not write. Drop them first, or name another --output-table.");
            }
        }
    }

    void write(Dataset<Row> rows, List<String> partitionBy) {
        recover();
        ExistingTable old = options.overwrite() ? ExistingTable.find(spark, name) : null;
        if (old == null) {
            create(rows, partitionBy, spark.conf().get("spark.sql.sources.default"));
        } else if (old.isPlainFiles()) {
            swap(rows, partitionBy.isEmpty() && fits(rows) ? old.partitionColumns() : partitionBy, old);
        } else {
            commit(rows, partitionBy, old);
        }
    }

    private boolean fits(Dataset<Row> rows) {
        return Set.copyOf(columns(rows)).equals(Set.copyOf(columns(spark.table(name.quoted()))));
    }

    private static List<String> columns(Dataset<Row> rows) {
        return Stream.of(rows.schema().fields())
                .map(field -> field.name() + " " + field.dataType().catalogString())
                .toList();
    }

    private void create(Dataset<Row> rows, List<String> partitionBy, String provider) {
        var writer = rows.write().format(provider);
        (partitionBy.isEmpty() ? writer : writer.partitionBy(partitionBy.toArray(String[]::new)))
                .saveAsTable(name.quoted());
    }

    /** One commit of a table format. If the columns are the same, the table keeps its whole definition. */
    private void commit(Dataset<Row> rows, List<String> partitionBy, ExistingTable old) {
        try {
            if (fits(rows) && (partitionBy.isEmpty() || partitionBy.equals(old.partitionColumns()))) {
                rows.writeTo(name.quoted()).overwrite(functions.lit(true));
                return;
            }
            if (old.provider().equals("delta") && partitionBy.isEmpty()) {
                // Delta 3.3 cannot replace a table on Spark 3.5.6 or later, but it can change the columns this way.
                rows.writeTo(name.quoted()).option("overwriteSchema", "true").overwrite(functions.lit(true));
                return;
            }
            var writer = rows.writeTo(name.quoted()).using(old.provider());
            Column[] keys = partitionBy.stream().map(ResultReader::column).toArray(Column[]::new);
            if (keys.length > 0) {
                writer = rows.writeTo(name.quoted())
                        .partitionedBy(keys[0], Arrays.copyOfRange(keys, 1, keys.length))
                        .using(old.provider());
            }
            writer.replace();
        } catch (AnalysisException e) {
            throw refusal(e.getSimpleMessage());
        }
    }

    private void swap(Dataset<Row> rows, List<String> partitionBy, ExistingTable old) {
        try {
            rename(name, aside());
            create(rows, partitionBy, old.provider());
        } finally {
            recover();
        }
    }

    /** Ends a swap, or undoes it. Spark enters a new table in the catalogue only once its files are whole. */
    private void recover() {
        if (!spark.catalog().tableExists(aside().quoted())) {
            return;
        }
        if (spark.catalog().tableExists(name.quoted())) {
            spark.sql("DROP TABLE " + aside().quoted());
        } else {
            rename(aside(), name);
        }
    }

    private TableName aside() {
        return name.withSuffix("__batchagg_old");
    }

    private void rename(TableName from, TableName to) {
        // The session's catalogue takes no catalogue in the new name.
        List<String> parts = to.parts();
        TableName target = new TableName(parts.subList(Math.max(0, parts.size() - 2), parts.size()));
        spark.sql("ALTER TABLE " + from.quoted() + " RENAME TO " + target.quoted());
        // Spark's own catalogue moves the files but not the partitions' locations, which a drop would then delete.
        if (!requireNonNull(ExistingTable.find(spark, to)).partitionColumns().isEmpty()) {
            spark.sql("MSCK REPAIR TABLE " + to.quoted() + " SYNC PARTITIONS");
        }
    }
}
