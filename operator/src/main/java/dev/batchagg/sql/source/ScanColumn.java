package dev.batchagg.sql.source;

import dev.batchagg.column.ColumnType;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.apache.spark.sql.execution.FileSourceScanExec;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.StructField;

/**
 * One column of the batches that a scan of files gives.
 *
 * @param partition its position among a folder's values, or negative if the files have it
 */
record ScanColumn(String name, DataType sparkType, ColumnType type, int partition) implements Serializable {
    static List<ScanColumn> of(FileSourceScanExec scan, SparkBatches.Layout layout) {
        List<StructField> fields = Stream.of(
                        scan.requiredSchema(), scan.relation().partitionSchema())
                .flatMap(schema -> Stream.of(schema.fields()))
                .toList();
        List<ScanColumn> columns = new ArrayList<>();
        for (int column = 0; column < layout.ordinals().size(); column++) {
            int ordinal = layout.ordinals().get(column);
            StructField field = fields.get(ordinal);
            columns.add(new ScanColumn(
                    field.name(),
                    field.dataType(),
                    layout.types().get(column),
                    ordinal - scan.requiredSchema().size()));
        }
        return columns;
    }

    boolean isInFiles() {
        return partition < 0;
    }
}
