package dev.batchagg.sql.source;

import dev.batchagg.cluster.spark.Pipelines;
import dev.batchagg.column.Batch;
import dev.batchagg.io.format.InputFile;
import dev.batchagg.memory.Workspace;
import java.io.IOException;
import java.io.Serializable;
import java.util.function.Function;
import org.apache.hadoop.conf.Configuration;
import org.apache.spark.executor.InputMetrics;
import org.apache.spark.sql.execution.datasources.PartitionedFile;
import org.jspecify.annotations.Nullable;

/** Our reader of one format, for the splits that Spark has planned. */
interface SplitFormat extends Serializable {
    /** Null if the split is for Spark's reader, which also has the error for a file that is gone. */
    Pipelines.@Nullable Output<Batch> open(PartitionedFile split, Reading task) throws IOException;

    /**
     * What a task has for its splits.
     *
     * @param bySpark reads one with Spark's reader
     */
    record Reading(
            Configuration hadoop,
            Workspace workspace,
            InputMetrics metrics,
            Function<PartitionedFile, SparkBatches> bySpark) {}

    static InputFile fileOf(PartitionedFile split) {
        String path = split.toPath().toString();
        return new InputFile(path, path, split.fileSize(), split.modificationTime());
    }
}
