package dev.batchagg.cluster.spark;

import dev.batchagg.cluster.Cluster;
import dev.batchagg.cluster.HeldShuffle;
import dev.batchagg.cluster.Task;
import dev.batchagg.cluster.TaskOutcomes;
import dev.batchagg.cluster.TaskScope;
import dev.batchagg.wire.PieceSink;
import java.io.IOException;
import java.io.Serializable;
import java.util.Collections;
import java.util.Iterator;
import org.apache.hadoop.conf.Configuration;
import org.apache.spark.SparkEnv;
import org.apache.spark.TaskContext;
import org.apache.spark.shuffle.ShuffleHandle;
import org.apache.spark.shuffle.ShuffleReadMetricsReporter;
import org.apache.spark.util.TaskCompletionListener;
import org.jspecify.annotations.Nullable;
import scala.Product2;

/** One attempt's way to Spark's memory, shuffle and kill switch. */
final class SparkScope implements TaskScope {
    /**
     * What all tasks of a stage are told.
     *
     * @param input the shuffle that they read, and null if there is none or it had no tasks
     * @param heldInput the shuffle that they read, if it is in this process and not Spark's
     * @param heldOutput the same for the one that they write
     * @param precondition what each of them checks first
     * @param watch where to report progress, if they run in the driver's process
     */
    record Setting(
            long memoryBytes,
            Cluster.Shared<HadoopSettings> hadoop,
            @Nullable ShuffleHandle input,
            int inputTasks,
            Cluster.@Nullable Shared<HeldShuffle> heldInput,
            Cluster.@Nullable Shared<HeldShuffle> heldOutput,
            @Nullable Task<?> precondition,
            Cluster.@Nullable Shared<TaskOutcomes<?, ?>> watch)
            implements Serializable {}

    private final Setting setting;
    private final TaskContext context;
    private final SparkWorkspace workspace;
    private final ShuffleReadMetricsReporter readMetrics;
    private final TaskMeter meter;
    private final @Nullable TaskOutcomes<?, ?> watch;

    SparkScope(Setting setting, TaskContext context, TaskMeter meter) {
        this.meter = meter;
        this.setting = setting;
        this.context = context;
        workspace = new SparkWorkspace(context, setting.memoryBytes());
        readMetrics = context.taskMetrics().createTempShuffleReadMetrics();
        watch = setting.watch() == null ? null : setting.watch().get();
        if (watch != null) {
            watch.enter();
        }
        context.addTaskCompletionListener((TaskCompletionListener) ended -> close());
    }

    private void close() {
        try {
            workspace.close();
            meter.updateBytes();
        } finally {
            if (watch != null) {
                watch.leave();
            }
        }
    }

    void checkPrecondition() throws IOException {
        if (setting.precondition() != null) {
            setting.precondition().run(this);
        }
    }

    /** What takes this attempt's pieces, or null if Spark's shuffle does. */
    @Nullable
    PieceSink heldOutput() {
        return setting.heldOutput() == null ? null : setting.heldOutput().get().sink(attemptId());
    }

    @Override
    public SparkWorkspace workspace() {
        return workspace;
    }

    @Override
    public Configuration hadoop() {
        return setting.hadoop().get().configuration();
    }

    @Override
    public long attemptId() {
        return context.taskAttemptId();
    }

    @Override
    public Iterator<byte[]> readRange(int from, int to) {
        return read(from, to, 0, Integer.MAX_VALUE);
    }

    @Override
    public Iterator<byte[]> read(int partition, int fromTask, int toTask) {
        return read(partition, partition + 1, fromTask, toTask);
    }

    private Iterator<byte[]> read(int from, int to, int fromTask, int toTask) {
        if (setting.heldInput() != null) {
            return setting.heldInput().get().read(from, to, fromTask, toTask);
        }
        int end = Math.min(toTask, setting.inputTasks());
        if (fromTask >= end || from >= to) {
            return Collections.emptyIterator();
        }
        scala.collection.Iterator<Product2<Object, byte[]>> records = SparkEnv.get()
                .shuffleManager()
                .<Object, byte[]>getReader(setting.input(), fromTask, end, from, to, context, readMetrics)
                .read();
        return new Iterator<>() {
            @Override
            public boolean hasNext() {
                return records.hasNext();
            }

            @Override
            public byte[] next() {
                return records.next()._2();
            }
        };
    }

    @Override
    public void progress(double share) {
        context.killTaskIfInterrupted();
        if (watch != null) {
            watch.progress(context.partitionId(), share);
        }
    }

    @Override
    public void countRead(long rows) {
        meter.countRead(rows);
    }

    @Override
    public void countWritten(long rows) {
        meter.countWritten(rows);
    }
}
