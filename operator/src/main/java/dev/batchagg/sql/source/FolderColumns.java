package dev.batchagg.sql.source;

import dev.batchagg.catalyst.SparkCells;
import dev.batchagg.column.Batch;
import dev.batchagg.column.Vector;
import java.util.ArrayList;
import java.util.List;
import org.apache.spark.sql.execution.datasources.PartitionedFile;

/** Puts the values of a file's folders among the columns that were read from it. */
final class FolderColumns {
    private record Constant(int column, Vector cell, Vector repeated) {}

    private final List<Constant> constants = new ArrayList<>();

    FolderColumns(List<ScanColumn> columns, PartitionedFile split) {
        for (int column = 0; column < columns.size(); column++) {
            if (!columns.get(column).isInFiles()) {
                SparkCells cell = new SparkCells(columns.get(column).type());
                cell.append(split.partitionValues(), columns.get(column).partition());
                constants.add(new Constant(column, cell.vector(), cell.vector().emptyCopy()));
            }
        }
    }

    Batch addTo(List<Vector> read, int rows) {
        List<Vector> columns = new ArrayList<>(read);
        for (Constant constant : constants) {
            if (constant.repeated().size() != rows) {
                constant.repeated().clear();
                constant.repeated().appendRows(constant.cell(), new int[rows], 0, rows);
            }
            columns.add(constant.column(), constant.repeated());
        }
        return new Batch(columns, rows);
    }
}
