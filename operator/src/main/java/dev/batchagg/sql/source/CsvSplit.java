package dev.batchagg.sql.source;

import dev.batchagg.cluster.spark.Pipelines;
import dev.batchagg.column.Batch;
import dev.batchagg.column.Vector;
import dev.batchagg.io.format.Projection;
import dev.batchagg.io.text.VerbatimText;
import dev.batchagg.memory.Workspace;
import java.io.IOException;
import java.util.List;
import org.apache.spark.sql.execution.datasources.PartitionedFile;
import org.jspecify.annotations.Nullable;

/**
 * One of Spark's splits of CSV. Ours reads the plain lines, and from any other line on Spark's reader gets a stretch, as a
 * split of its own. As in Hadoop, a split has the lines that start after its first byte, up to the byte after its last.
 */
final class CsvSplit implements Pipelines.Output<Batch> {
    /** Spark reads this much in the time that it takes to start. Each further stretch is twice as long as the last. */
    private static final long FIRST_STRETCH_BYTES = 64 << 10;

    private final PartitionedFile split;
    private final VerbatimText text;
    private final List<Vector> vectors;
    private final FolderColumns folders;
    private final boolean hasHeader;
    private final SplitFormat.Reading task;
    private final Workspace.Reservation memory;
    private final int batchRows;
    private final long end;
    private @Nullable SparkBatches stretch;
    private long stretchBytes = FIRST_STRETCH_BYTES;
    private long stretchEnd;
    private boolean isStarted;

    CsvSplit(
            PartitionedFile split,
            VerbatimText text,
            List<VerbatimText.Column> read,
            CsvColumns columns,
            SplitFormat.Reading task) {
        this.split = split;
        this.text = text;
        this.task = task;
        vectors = read.stream().map(VerbatimText.Column::target).toList();
        folders = new FolderColumns(columns.wanted(), split);
        hasHeader = columns.options().headerFlag();
        memory = task.workspace().reserve();
        batchRows =
                Projection.batchRows(columns.wanted().size(), task.workspace().memoryBytes());
        end = split.start() + split.length();
    }

    @Override
    public @Nullable Batch next() throws IOException {
        if (!isStarted) {
            start();
        }
        while (true) {
            if (stretch != null) {
                Batch batch = stretch.next();
                if (batch != null || stretchEnd == end) {
                    return batch;
                }
                stretch = null;
                text.moveAfter(stretchEnd);
            }
            Batch batch = readPlainLines();
            if (batch != null || !text.isStopped()) {
                return batch;
            }
            long before = Math.max(0, text.offset() - 1);
            leaveToSpark(before, Math.min(end, before + stretchBytes));
            stretchBytes *= 2;
        }
    }

    private void start() throws IOException {
        isStarted = true;
        text.moveAfter(split.start() == 0 ? -1 : split.start());
        if (split.start() == 0 && hasHeader && !text.skipHeader()) {
            leaveToSpark(0, end);
        }
    }

    private @Nullable Batch readPlainLines() throws IOException {
        long from = text.offset();
        int rows = text.read(batchRows, task.workspace().memoryBytes() / 4, end + 1);
        task.metrics().incBytesRead(text.offset() - from);
        task.metrics().incRecordsRead(rows);
        memory.resize(text.bytes() + new Batch(vectors, rows).bytes());
        return rows == 0 ? null : folders.addTo(vectors, rows);
    }

    private void leaveToSpark(long from, long to) {
        stretchEnd = to;
        stretch = task.bySpark()
                .apply(split.copy(
                        split.partitionValues(),
                        split.filePath(),
                        from,
                        to - from,
                        split.locations(),
                        split.modificationTime(),
                        split.fileSize(),
                        split.otherConstantMetadataColumnValues()));
    }

    @Override
    public void close() throws IOException {
        try (text) {
            memory.close();
        }
    }
}
