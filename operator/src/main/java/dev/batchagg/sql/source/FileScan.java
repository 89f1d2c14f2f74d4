package dev.batchagg.sql.source;

import dev.batchagg.catalyst.Seqs;
import dev.batchagg.catalyst.SparkTypes;
import dev.batchagg.cluster.spark.Pipelines;
import dev.batchagg.cluster.spark.SparkWorkspace;
import dev.batchagg.column.Batch;
import java.io.IOException;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.apache.hadoop.conf.Configuration;
import org.apache.spark.Partition;
import org.apache.spark.TaskContext;
import org.apache.spark.rdd.RDD;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.execution.FileSourceScanExec;
import org.apache.spark.sql.execution.datasources.FilePartition;
import org.apache.spark.sql.execution.datasources.HadoopFsRelation;
import org.apache.spark.sql.execution.datasources.PartitionedFile;
import org.apache.spark.sql.execution.metric.SQLMetric;
import org.jspecify.annotations.Nullable;

/**
 * Reads the splits that Spark has planned for plain Parquet or CSV files, after its pruning. What our reader might take
 * differently goes to Spark's.
 *
 * @param layout where Spark's reader has the columns
 */
record FileScan(
        SplitFormat format,
        SparkBatches.Layout layout,
        Pipelines.SharedHadoop hadoop,
        SQLMetric scannedRows,
        SQLMetric ownSplits)
        implements Pipelines.Source<InternalRow, Batch> {

    private static final List<String> LENIENCIES = List.of("ignoreCorruptFiles", "ignoreMissingFiles");

    /** Metadata columns follow the others. */
    static boolean canRead(FileSourceScanExec scan) {
        HadoopFsRelation relation = scan.relation();
        return scan.output().size()
                        == scan.requiredSchema().size()
                                + relation.partitionSchema().size()
                && LENIENCIES.stream()
                        .noneMatch(name -> isOn(scan, "spark.sql.files." + name)
                                || Boolean.parseBoolean(
                                        options(scan).getOrDefault(name, "").trim()))
                && (ParquetColumns.canRead(scan) || CsvColumns.canRead(scan));
    }

    static boolean isOn(FileSourceScanExec scan, String setting) {
        return Boolean.parseBoolean(scan.conf().getConfString(setting).trim());
    }

    static Map<String, String> options(FileSourceScanExec scan) {
        Map<String, String> options = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        options.putAll(Seqs.map(scan.relation().options()));
        return options;
    }

    static RDD<Batch> batches(FileSourceScanExec scan, VectorProgram program, long memoryBytes, SQLMetric ownSplits) {
        // Waits for the subqueries that prune partitions.
        scan.executeQuery(scan::inputRDD);
        HadoopFsRelation relation = scan.relation();
        Configuration hadoop = relation.sparkSession().sessionState().newHadoopConfWithOptions(relation.options());
        SparkBatches.Layout layout = SparkBatches.Layout.of(
                Seqs.list(scan.output()), program.columns(), SparkTypes.verbatim(program.columns()));
        List<ScanColumn> columns = ScanColumn.of(scan, layout);
        FileScan reading = new FileScan(
                ParquetColumns.canRead(scan)
                        ? ParquetColumns.of(scan, columns, program.skipper(), hadoop)
                        : CsvColumns.of(scan, columns, hadoop),
                layout,
                Pipelines.share(scan.sparkContext(), hadoop),
                scan.longMetric("numOutputRows"),
                ownSplits);
        return Pipelines.after(scan.inputRDD(), Batch.class, memoryBytes, reading);
    }

    @Override
    public Pipelines.Output<Batch> start(
            RDD<InternalRow> files, Partition partition, TaskContext task, SparkWorkspace workspace) {
        Iterator<PartitionedFile> splits =
                Arrays.asList(((FilePartition) partition).files()).iterator();
        SplitFormat.Reading reading = new SplitFormat.Reading(
                hadoop.get(), workspace, task.taskMetrics().inputMetrics(), split -> {
                    FilePartition alone = new FilePartition(partition.index(), new PartitionedFile[] {split});
                    return new SparkBatches(files.compute(alone, task), layout, workspace.memoryBytes());
                });
        return new Pipelines.Output<>() {
            private Pipelines.@Nullable Output<Batch> current;

            @Override
            public @Nullable Batch next() throws IOException {
                while (true) {
                    Batch batch = current == null ? null : current.next();
                    if (batch != null) {
                        scannedRows.add(batch.rows());
                        return batch;
                    }
                    close();
                    if (!splits.hasNext()) {
                        return null;
                    }
                    current = open(splits.next());
                }
            }

            private Pipelines.Output<Batch> open(PartitionedFile split) throws IOException {
                Pipelines.Output<Batch> ours = format.open(split, reading);
                if (ours == null) {
                    return reading.bySpark().apply(split);
                }
                ownSplits.add(1);
                return ours;
            }

            @Override
            public void close() throws IOException {
                Pipelines.Output<Batch> open = current;
                current = null;
                if (open != null) {
                    open.close();
                }
            }
        };
    }
}
