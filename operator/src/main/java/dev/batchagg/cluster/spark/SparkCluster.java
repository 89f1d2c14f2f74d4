package dev.batchagg.cluster.spark;

import static java.util.Objects.requireNonNull;

import dev.batchagg.cluster.Capacity;
import dev.batchagg.cluster.Cluster;
import dev.batchagg.cluster.FinishedShuffle;
import dev.batchagg.cluster.HeldShuffle;
import dev.batchagg.cluster.Intake;
import dev.batchagg.cluster.Progress;
import dev.batchagg.cluster.RddTask;
import dev.batchagg.cluster.ShuffleIntake;
import dev.batchagg.cluster.ShuffleReport;
import dev.batchagg.cluster.ShuffleTask;
import dev.batchagg.cluster.Task;
import dev.batchagg.cluster.TaskOutcomes;
import dev.batchagg.cluster.local.LocalCluster;
import java.io.IOException;
import java.io.ObjectStreamException;
import java.io.Serializable;
import java.io.UncheckedIOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BiFunction;
import org.apache.hadoop.conf.Configuration;
import org.apache.spark.ShuffleDependency;
import org.apache.spark.SparkContext;
import org.apache.spark.rdd.RDD;
import org.apache.spark.scheduler.JobWaiter;
import org.jspecify.annotations.Nullable;
import scala.Option;
import scala.Product2;
import scala.concurrent.ExecutionContext;
import scala.concurrent.ExecutionContext$;
import scala.util.Try;

/** Runs tasks on a Spark context, whose settings it leaves as they are. For one thread. */
public final class SparkCluster implements Cluster {
    private static final ExecutionContext SAME_THREAD = ExecutionContext$.MODULE$.fromExecutor(Runnable::run);

    /** One task reads this much sooner on a thread of ours than Spark starts and ends a stage. */
    private static final long SMALL_SHUFFLE_BYTES = 1 << 20;

    /** Each task whose pieces are held has their index in memory, and may have an open file. */
    private static final int MOST_HOLDING_TASKS = 256;

    /** Held pieces get this share of the tasks' memory, which is what Spark's shuffle sorter would have had. */
    private static final int HELD_DIVISOR = 3;

    /** The way to a finished shuffle's pieces, where Spark has them. One without tasks has no dependency. */
    private record Source(@Nullable ShuffleDependency<?, ?, ?> dependency, int tasks) {
        static final Source NONE = new Source(null, 0);
    }

    private final SparkContext context;
    private final Capacity capacity;
    private final Progress progress;
    private final boolean inProcess;
    private final Shared<HadoopSettings> hadoop;
    private final List<TaskOutcomes<?, ?>> finishedShuffles = new ArrayList<>();
    private final Deque<Runnable> releases = new ArrayDeque<>();
    private @Nullable Task<?> precondition;
    private @Nullable HeldPieces held;
    private boolean ownsContext;

    public SparkCluster(SparkContext context, Capacity capacity, Configuration hadoop, Progress progress) {
        this.context = context;
        this.capacity = capacity;
        this.progress = progress;
        this.inProcess = context.isLocal() && tasksSeeOurClasses(context);
        this.hadoop = share(new HadoopSettings(hadoop));
    }

    /** Makes {@link #close} stop the context. */
    public SparkCluster owningContext() {
        ownsContext = true;
        return this;
    }

    /** Where the tasks run in this process, has them hand their pieces over directly, and not through Spark's files. */
    public SparkCluster holdingPieces() {
        if (inProcess) {
            held = new HeldPieces(context.env(), capacity.taskMemoryBytes() * capacity.slots() / HELD_DIVISOR);
            releases.push(held::close);
        }
        return this;
    }

    /** Even a local executor may load this jar a second time, and then has static fields of its own. */
    private static boolean tasksSeeOurClasses(SparkContext context) {
        Option<ClassLoader> loader = context.env().serializer().defaultClassLoader();
        try {
            return loader.isDefined() && loader.get().loadClass(InProcess.class.getName()) == InProcess.class;
        } catch (ClassNotFoundException e) {
            return false;
        }
    }

    @Override
    public int slots() {
        return capacity.slots();
    }

    @Override
    public long taskMemoryBytes() {
        return capacity.taskMemoryBytes();
    }

    @Override
    public <R extends Serializable, K> Shuffle<K> shuffle(
            Stage stage, List<? extends ShuffleTask<R>> tasks, int partitions, Intake<R, K> intake) {
        return shuffle(
                stage,
                tasks.size(),
                partitions,
                intake,
                (setting, outcomes) -> rdd(stage, tasks, partitions, setting, outcomes));
    }

    /** Runs a task on each partition of an RDD. Later stages throw {@code RowsChangedException} if it changed. */
    public <T, R extends Serializable, K> Shuffle<K> shuffle(
            String name, RDD<T> rows, RddTask<T, R> task, int partitions, Intake<R, K> intake) {
        return shuffle(
                new Stage(name, null),
                rows.getNumPartitions(),
                partitions,
                intake,
                (setting, outcomes) -> new DatasetStageRdd<>(rows, name, task, partitions, setting, outcomes));
    }

    private <R, K> Shuffle<K> shuffle(
            Stage stage,
            int tasks,
            int partitions,
            Intake<R, K> intake,
            BiFunction<SparkScope.Setting, TaskOutcomes<ShuffleReport<R>, ?>, RDD<Product2<Integer, byte[]>>>
                    reportingTo) {
        ShuffleIntake<R, K> totals = new ShuffleIntake<>(intake, partitions);
        if (tasks == 0) {
            return totals.finish(List.of(), Source.NONE);
        }
        var outcomes = new TaskOutcomes<>(tasks, totals);
        HeldShuffle output = held == null || tasks > MOST_HOLDING_TASKS ? null : held.newShuffle();
        RDD<Product2<Integer, byte[]>> rdd = reportingTo.apply(setting(stage, output, outcomes), outcomes);
        if (output != null) {
            List<ShuffleIntake.Sent<K>> sent = await(stage, SparkJobs.submit(stage.name(), rdd), outcomes);
            return totals.finish(sent, output.settle(sent));
        }
        var dependency = SparkJobs.shuffleOf(rdd, partitions);
        // A context that is about to stop drops its shuffles itself, and complains of work that it cannot finish.
        if (!ownsContext && context.cleaner().isDefined()) {
            releases.push(() -> context.cleaner().get().doCleanupShuffle(dependency.shuffleId(), false));
        }
        List<ShuffleIntake.Sent<K>> sent = await(stage, SparkJobs.submitMapStage(stage.name(), dependency), outcomes);
        finishedShuffles.add(outcomes);
        return totals.finish(sent, new Source(dependency, sent.size()));
    }

    @Override
    public <R extends Serializable, K> List<K> run(Stage stage, List<? extends Task<R>> tasks, Intake<R, K> intake) {
        if (tasks.isEmpty()) {
            return List.of();
        }
        if (tasks.size() == 1
                && !stage.grows()
                && FinishedShuffle.inputOf(stage, HeldShuffle.class) != null
                && requireNonNull(stage.input()).bytes() <= SMALL_SHUFFLE_BYTES) {
            try (LocalCluster thread = new LocalCluster(
                    1,
                    capacity.taskMemoryBytes(),
                    hadoop.get().configuration(),
                    progress,
                    SparkWorkspace.localDisk(context.env(), 0, bytes -> {}))) {
                return thread.run(stage, tasks, intake);
            }
        }
        TaskOutcomes<ShuffleReport<R>, K> outcomes =
                new TaskOutcomes<>(tasks.size(), (task, sent) -> intake.take(task, sent.report()));
        StageRdd<R> rdd = rdd(
                stage,
                tasks.stream().map(SendingNothing<R>::new).toList(),
                0,
                setting(stage, null, outcomes),
                outcomes);
        return await(stage, SparkJobs.submit(stage.name(), rdd), outcomes);
    }

    @Override
    public void require(Task<?> check) {
        precondition = check;
    }

    private <R> StageRdd<R> rdd(
            Stage stage,
            List<? extends ShuffleTask<R>> tasks,
            int partitions,
            SparkScope.Setting setting,
            TaskOutcomes<ShuffleReport<R>, ?> outcomes) {
        return new StageRdd<>(context, stage.name(), inputOf(stage).dependency(), tasks, partitions, setting, outcomes);
    }

    private static Source inputOf(Stage stage) {
        return Objects.requireNonNullElse(FinishedShuffle.inputOf(stage, Source.class), Source.NONE);
    }

    private SparkScope.Setting setting(Stage stage, @Nullable HeldShuffle output, TaskOutcomes<?, ?> outcomes) {
        if (context.isStopped()) {
            throw new IllegalStateException("Cannot run a stage: the Spark context was stopped");
        }
        Source input = inputOf(stage);
        ShuffleDependency<?, ?, ?> dependency = input.dependency();
        HeldShuffle heldInput = FinishedShuffle.inputOf(stage, HeldShuffle.class);
        return new SparkScope.Setting(
                capacity.taskMemoryBytes(),
                hadoop,
                dependency == null ? null : dependency.shuffleHandle(),
                input.tasks(),
                heldInput == null ? null : keepInProcess(heldInput),
                output == null ? null : keepInProcess(output),
                precondition,
                inProcess ? this.<TaskOutcomes<?, ?>>keepInProcess(outcomes) : null);
    }

    private <K> List<K> await(Stage stage, JobWaiter<?> job, TaskOutcomes<?, K> outcomes) {
        job.completionFuture()
                .onComplete(
                        ended -> {
                            outcomes.finish();
                            return ended;
                        },
                        SAME_THREAD);
        try {
            outcomes.await(stage.name(), progress);
            // An earlier task that ran again, after its output was lost, may have refused its input this time.
            finishedShuffles.forEach(TaskOutcomes::throwIfFailed);
            outcomes.throwIfFailed();
            Try<?> ended = job.completionFuture().value().get();
            if (ended.isFailure()) {
                throw failure(stage, ended.failed().get());
            }
            return outcomes.results();
        } catch (RuntimeException | Error e) {
            job.cancel();
            outcomes.abort();
            awaitScheduler(job);
            throw e;
        }
    }

    /** A scheduler that is still at work on a job stops the whole context if it finds the job's shuffle dropped. */
    private void awaitScheduler(JobWaiter<?> job) {
        boolean interrupted = false;
        while (!job.jobFinished() && !context.isStopped()) {
            interrupted |= Thread.interrupted();
            LockSupport.parkNanos(1_000_000);
        }
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
    }

    /** Spark's own message holds a whole stack trace, so a task's failure is told by its cause. */
    private static RuntimeException failure(Stage stage, Throwable failure) {
        Throwable cause = Objects.requireNonNullElse(failure.getCause(), failure);
        if (cause instanceof OutOfMemoryError memory) {
            throw memory;
        } else if (cause instanceof UncheckedIOException explained) {
            return explained;
        } else if (cause instanceof IOException sparks && !(sparks instanceof ObjectStreamException)) {
            // Ours are unchecked by now, and what Spark itself writes in a task is its shuffle.
            return PieceSerializer.diskFailure(sparks);
        }
        return new IllegalStateException("Cannot finish the stage \"" + stage.name() + "\": " + cause, failure);
    }

    @Override
    public <T extends Serializable> Shared<T> share(T value) {
        if (inProcess) {
            return keepInProcess(value);
        }
        Broadcasted<T> shared = new Broadcasted<>(context, value);
        releases.push(() -> {
            if (!context.isStopped()) {
                shared.release();
            }
        });
        return shared;
    }

    private <T> Shared<T> keepInProcess(T value) {
        InProcess<T> shared = new InProcess<>(value);
        releases.push(shared::release);
        return shared;
    }

    @Override
    public void close() {
        try {
            while (!releases.isEmpty()) {
                releases.pop().run();
            }
        } finally {
            if (ownsContext) {
                context.stop();
            }
        }
    }
}
