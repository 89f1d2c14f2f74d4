package dev.batchagg.sql.source;

import dev.batchagg.cluster.spark.Pipelines;
import dev.batchagg.column.Batch;
import dev.batchagg.column.ColumnType;
import dev.batchagg.column.NumberVector;
import dev.batchagg.column.Vector;
import dev.batchagg.io.format.BatchReader;
import dev.batchagg.io.format.ByteRange;
import dev.batchagg.io.format.Projection;
import dev.batchagg.io.format.RangeFilter;
import dev.batchagg.io.parquet.read.VerbatimParquet;
import dev.batchagg.memory.Workspace;
import java.io.IOException;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.spark.executor.InputMetrics;
import org.apache.spark.sql.execution.datasources.PartitionedFile;
import org.jspecify.annotations.Nullable;

/** One of Spark's splits, through our reader. */
final class ParquetSplit implements Pipelines.Output<Batch> {
    private final List<ScanColumn> inFile;
    private final FolderColumns folders;
    private final BatchReader reader;
    private final Workspace.Reservation memory;
    private final InputMetrics metrics;
    private final long bytes;
    private final Map<Integer, Vector> made = new HashMap<>();

    /** @param positions where the file has each column that is not a folder's */
    ParquetSplit(
            PartitionedFile split,
            VerbatimParquet file,
            List<Integer> positions,
            ParquetColumns columns,
            SplitFormat.Reading task)
            throws IOException {
        Workspace workspace = task.workspace();
        inFile = columns.wanted().stream().filter(ScanColumn::isInFiles).toList();
        folders = new FolderColumns(columns.wanted(), split);
        Projection projection = new Projection(
                positions.stream()
                        .map(position -> new Projection.Column(
                                position, file.columns().get(position).type()))
                        .toList(),
                Projection.batchRows(columns.wanted().size(), workspace.memoryBytes()),
                workspace.memoryBytes(),
                workspace,
                false,
                inFiles(columns.skipper(), columns.wanted()));
        reader = file.read(new ByteRange(split.start(), split.start() + split.length(), true), projection);
        bytes = split.length() * positions.size() / Math.max(1, file.columns().size());
        memory = workspace.reserve();
        metrics = task.metrics();
    }

    /**
     * The filter over the reader's columns, which lack those of folders. Statistics say nothing of NaN, and a timestamp is
     * tested only once it has lost its nanoseconds.
     */
    private static RangeFilter inFiles(RangeFilter filter, List<ScanColumn> wanted) {
        List<Integer> read = new ArrayList<>();
        for (int column = 0, next = 0; column < wanted.size(); column++) {
            read.add(wanted.get(column).isInFiles() ? next++ : -1);
        }
        RangeFilter ranges = bounds -> filter.mayMatch(column ->
                read.get(column) < 0 || wanted.get(column).type().isFloating() ? null : bounds.of(read.get(column)));
        return ranges.with(filter.tests().stream()
                .filter(test -> read.get(test.column()) >= 0
                        && !wanted.get(test.column()).type().equals(ColumnType.TIMESTAMP))
                .map(test -> new RangeFilter.ColumnTest(read.get(test.column()), test.test()))
                .toList());
    }

    @Override
    public @Nullable Batch next() throws IOException {
        Batch batch = reader.next();
        if (batch == null) {
            metrics.incBytesRead(bytes);
            return null;
        }
        memory.resize(reader.bytes());
        metrics.incRecordsRead(batch.rows());
        List<Vector> columns = new ArrayList<>(inFile.size());
        for (int column = 0; column < inFile.size(); column++) {
            columns.add(atScale(column, batch.column(column)));
        }
        return folders.addTo(columns, batch.rows());
    }

    /** Spark has every timestamp in microseconds. */
    private Vector atScale(int column, Vector stored) {
        int scale = inFile.get(column).type().scale();
        if (!(stored instanceof NumberVector times)
                || inFile.get(column).type().isNumeric()
                || (times.isUniform() && times.scale() == scale)
                || scale == 0) {
            return stored;
        }
        NumberVector micros = (NumberVector) made.computeIfAbsent(column, first -> new NumberVector(scale));
        micros.clear();
        micros.extend(times.size(), scale);
        long[] target = micros.unscaled();
        for (int row = 0; row < times.size(); row++) {
            if (times.isNull(row)) {
                micros.setNull(row);
            } else if (times.fitsAt(row, scale)) {
                target[row] = times.unscaledAt(row, scale);
            } else if (times.scale(row) == scale + 3) {
                target[row] = Math.floorDiv(times.unscaled()[row], 1000);
            } else {
                target[row] = times.decimal(row)
                        .setScale(scale, RoundingMode.FLOOR)
                        .unscaledValue()
                        .longValueExact();
            }
        }
        return micros;
    }

    @Override
    public void close() throws IOException {
        try (reader) {
            memory.close();
        }
    }
}
