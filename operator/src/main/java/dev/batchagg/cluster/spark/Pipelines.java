package dev.batchagg.cluster.spark;

import java.io.Closeable;
import java.io.IOException;
import java.io.Serializable;
import java.io.UncheckedIOException;
import java.util.NoSuchElementException;
import java.util.function.Supplier;
import org.apache.hadoop.conf.Configuration;
import org.apache.spark.Partition;
import org.apache.spark.SparkContext;
import org.apache.spark.TaskContext;
import org.apache.spark.rdd.RDD;
import org.apache.spark.util.TaskCompletionListener;
import org.jspecify.annotations.Nullable;
import scala.Product2;
import scala.collection.AbstractIterator;
import scala.collection.Iterator;

/** Our steps as RDDs in someone else's job. Spark runs them when it needs their records, and cleans up after them. */
public final class Pipelines {
    private Pipelines() {}

    /** Makes a partition's records from those of its parent. */
    public interface Step<T, R> extends Source<T, R> {
        Output<R> start(Iterator<T> input, SparkWorkspace workspace) throws IOException;

        @Override
        default Output<R> start(RDD<T> parent, Partition partition, TaskContext task, SparkWorkspace workspace)
                throws IOException {
            return start(parent.iterator(partition, task), workspace);
        }
    }

    /** The same, where it may not need to compute the parent. */
    public interface Source<T, R> extends Serializable {
        Output<R> start(RDD<T> parent, Partition partition, TaskContext task, SparkWorkspace workspace)
                throws IOException;
    }

    /** It is closed once: at its end, or else at that of the task. */
    public interface Output<R> extends Closeable {
        /** Null at the end. A record may be overwritten by the next. */
        @Nullable
        R next() throws IOException;
    }

    public static <T, R> RDD<R> after(RDD<T> parent, Class<? super R> type, long memoryBytes, Source<T, R> step) {
        return new StepRdd<>(parent, type, memoryBytes, step);
    }

    /**
     * Sends each piece to the partition that is its number modulo their count.
     *
     * @param leastBytes smaller partitions are read together
     */
    public static RDD<Product2<Integer, byte[]>> shuffle(
            RDD<Product2<Integer, byte[]>> pieces, int partitions, long leastBytes) {
        return new CoalescedShuffle(SparkJobs.shuffleOf(pieces, partitions), leastBytes);
    }

    /** A configuration that tasks can get for as long as anything refers to it. */
    public static SharedHadoop share(SparkContext context, Configuration hadoop) {
        Broadcasted<HadoopSettings> settings = new Broadcasted<>(context, new HadoopSettings(hadoop));
        return () -> settings.get().configuration();
    }

    /** What {@link #share} gives. */
    public interface SharedHadoop extends Supplier<Configuration>, Serializable {}

    private static final class StepRdd<T, R> extends RDD<R> {
        private static final long serialVersionUID = 1;

        private final long memoryBytes;
        private final Source<T, R> step;

        StepRdd(RDD<T> parent, Class<? super R> type, long memoryBytes, Source<T, R> step) {
            super(parent, Scala.tag(type));
            this.memoryBytes = memoryBytes;
            this.step = step;
        }

        private RDD<T> parent() {
            return firstParent(Scala.<T>tag(Object.class));
        }

        @Override
        public Partition[] getPartitions() {
            return parent().partitions();
        }

        @Override
        public Iterator<R> compute(Partition partition, TaskContext task) {
            SparkWorkspace workspace = new SparkWorkspace(task, memoryBytes);
            try {
                Records<R> records = new Records<>(step.start(parent(), partition, task, workspace), workspace, task);
                task.addTaskCompletionListener(records);
                return records;
            } catch (IOException e) {
                throw new UncheckedIOException(e.getMessage(), e);
            }
        }
    }

    /** Gives its memory back at its end, since later operators of the same task may need it. */
    private static final class Records<R> extends AbstractIterator<R> implements TaskCompletionListener {
        private final SparkWorkspace workspace;
        private final TaskContext task;
        private @Nullable Output<R> output;
        private @Nullable R next;

        Records(Output<R> output, SparkWorkspace workspace, TaskContext task) {
            this.output = output;
            this.workspace = workspace;
            this.task = task;
        }

        @Override
        public boolean hasNext() {
            if (next == null && output != null) {
                task.killTaskIfInterrupted();
                try {
                    next = output.next();
                } catch (IOException e) {
                    throw new UncheckedIOException(e.getMessage(), e);
                }
                if (next == null) {
                    onTaskCompletion(task);
                }
            }
            return next != null;
        }

        @Override
        public R next() {
            R record = hasNext() ? next : null;
            if (record == null) {
                throw new NoSuchElementException();
            }
            next = null;
            return record;
        }

        @Override
        public void onTaskCompletion(TaskContext ended) {
            Output<R> open = output;
            output = null;
            try (workspace;
                    open) {
                // Closes both, whichever of them fails.
            } catch (IOException e) {
                throw new UncheckedIOException(e.getMessage(), e);
            }
        }
    }
}
