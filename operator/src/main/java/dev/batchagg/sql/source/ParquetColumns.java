package dev.batchagg.sql.source;

import dev.batchagg.catalyst.SparkTypes;
import dev.batchagg.column.ColumnType;
import dev.batchagg.error.RefusedDataException;
import dev.batchagg.io.format.RangeFilter;
import dev.batchagg.io.parquet.read.VerbatimParquet;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.spark.sql.execution.FileSourceScanExec;
import org.apache.spark.sql.execution.datasources.PartitionedFile;
import org.apache.spark.sql.execution.datasources.parquet.ParquetFileFormat;
import org.jspecify.annotations.Nullable;

/**
 * The columns that a scan reads, and whether a file has them just as Spark expects them. Whatever else Spark would do
 * with a file is left to it: widen a type, fill a column in, move old dates or raise an error. That depends on its footer
 * alone, so all of its splits go the same way.
 *
 * @param trustsCalendar whether the session takes the times of other writers than Spark as they are stored
 * @param hasKeys whether Spark can decrypt columns
 */
record ParquetColumns(
        List<ScanColumn> wanted, RangeFilter skipper, boolean isCaseSensitive, boolean trustsCalendar, boolean hasKeys)
        implements SplitFormat {

    /** A subclass of the format, such as Delta's, may leave rows out. The settings change what Spark makes of a file. */
    static boolean canRead(FileSourceScanExec scan) {
        return scan.relation().fileFormat().getClass() == ParquetFileFormat.class
                && !FileScan.isOn(scan, "spark.sql.parquet.fieldId.read.enabled")
                && !FileScan.isOn(scan, "spark.sql.parquet.int96TimestampConversion");
    }

    static ParquetColumns of(
            FileSourceScanExec scan, List<ScanColumn> wanted, RangeFilter skipper, Configuration hadoop) {
        Map<String, String> options = FileScan.options(scan);
        boolean trustsCalendar = Stream.of("datetimeRebaseMode", "int96RebaseMode")
                .map(mode ->
                        options.getOrDefault(mode, scan.conf().getConfString("spark.sql.parquet." + mode + "InRead")))
                .allMatch("CORRECTED"::equalsIgnoreCase);
        return new ParquetColumns(
                wanted,
                skipper,
                scan.conf().caseSensitiveAnalysis(),
                trustsCalendar,
                hadoop.get("parquet.crypto.factory.class") != null);
    }

    @Override
    public @Nullable ParquetSplit open(PartitionedFile split, Reading task) throws IOException {
        VerbatimParquet file;
        try {
            file = new VerbatimParquet(SplitFormat.fileOf(split), task.hadoop());
        } catch (FileNotFoundException | RefusedDataException forSpark) {
            return null;
        }
        List<Integer> positions = find(file);
        return positions == null ? null : new ParquetSplit(split, file, positions, this, task);
    }

    /** Where the file has each column that is not a folder's, or null if it is to go to Spark's reader. */
    private @Nullable List<Integer> find(VerbatimParquet file) throws IOException {
        Map<String, Integer> positions = new HashMap<>();
        for (int position = 0; position < file.columns().size(); position++) {
            positions.merge(folded(file.columns().get(position).name()), position, (one, other) -> -1);
        }
        List<Integer> found = new ArrayList<>();
        for (ScanColumn column : wanted) {
            if (!column.isInFiles()) {
                continue;
            }
            // Our reader calls a struct's field a.b, which is another column to Spark.
            int position = column.name().contains(".") ? -1 : positions.getOrDefault(folded(column.name()), -1);
            if (hasKeys || position < 0 || !isAsExpected(file, position, column)) {
                return null;
            }
            found.add(position);
        }
        return found;
    }

    private String folded(String name) {
        return isCaseSensitive ? name : name.toLowerCase(Locale.ROOT);
    }

    private boolean isAsExpected(VerbatimParquet file, int position, ScanColumn column) throws IOException {
        if (!column.type().equals(file.plainType(position))
                || !column.type().equals(SparkTypes.of(column.sparkType()))) {
            return false;
        }
        boolean mayBeRebased =
                column.type().equals(ColumnType.DATE) || column.type().equals(ColumnType.TIMESTAMP);
        return !mayBeRebased || file.isProleptic(trustsCalendar) || file.hasNoOldTimes(position);
    }
}
