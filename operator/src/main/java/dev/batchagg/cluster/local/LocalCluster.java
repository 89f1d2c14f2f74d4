package dev.batchagg.cluster.local;

import static java.util.Objects.requireNonNull;

import dev.batchagg.cluster.Cluster;
import dev.batchagg.cluster.FinishedShuffle;
import dev.batchagg.cluster.HeldShuffle;
import dev.batchagg.cluster.Intake;
import dev.batchagg.cluster.Progress;
import dev.batchagg.cluster.ShuffleIntake;
import dev.batchagg.cluster.ShuffleReport;
import dev.batchagg.cluster.ShuffleTask;
import dev.batchagg.cluster.SpillFolder;
import dev.batchagg.cluster.Task;
import dev.batchagg.cluster.TaskOutcomes;
import dev.batchagg.cluster.TaskScope;
import dev.batchagg.memory.FixedWorkspace;
import dev.batchagg.memory.SpillDisk;
import dev.batchagg.memory.Workspace;
import dev.batchagg.wire.PieceSink;
import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import org.apache.hadoop.conf.Configuration;
import org.jspecify.annotations.Nullable;

/** Runs tasks on threads of this process, once each. It loads nothing of Spark, so small jobs start at once. */
public final class LocalCluster implements Cluster {
    private final int slots;
    private final long taskMemoryBytes;
    private final Configuration hadoop;
    private final Progress progress;
    private final AtomicLong freeShuffleBytes;
    private final AtomicLong attempts = new AtomicLong();
    private final SpillFolder folder;
    private final List<HeldShuffle> shuffles = new ArrayList<>();

    public LocalCluster(int slots, long taskMemoryBytes, Configuration hadoop) {
        this(slots, taskMemoryBytes, hadoop, Progress.NONE);
    }

    /** Shuffled pieces get as much memory as one more task would. */
    public LocalCluster(int slots, long taskMemoryBytes, Configuration hadoop, Progress progress) {
        this(slots, taskMemoryBytes, hadoop, progress, SpillDisk.TEMPORARY);
    }

    public LocalCluster(int slots, long taskMemoryBytes, Configuration hadoop, Progress progress, SpillDisk disk) {
        folder = new SpillFolder(disk);
        this.slots = slots;
        this.taskMemoryBytes = taskMemoryBytes;
        this.hadoop = hadoop;
        this.progress = progress;
        this.freeShuffleBytes = new AtomicLong(taskMemoryBytes);
    }

    @Override
    public int slots() {
        return slots;
    }

    @Override
    public long taskMemoryBytes() {
        return taskMemoryBytes;
    }

    @Override
    public <R extends Serializable, K> Shuffle<K> shuffle(
            Stage stage, List<? extends ShuffleTask<R>> tasks, int partitions, Intake<R, K> intake) {
        HeldShuffle shuffle =
                new HeldShuffle(bytes -> freeShuffleBytes.addAndGet(-bytes) >= 0, attempt -> folder.disk());
        shuffles.add(shuffle);
        List<Task<ShuffleReport<R>>> senders = new ArrayList<>();
        for (ShuffleTask<R> task : tasks) {
            senders.add(scope -> send(task, scope, shuffle.sink(scope.attemptId()), partitions));
        }
        ShuffleIntake<R, K> totals = new ShuffleIntake<>(intake, partitions);
        List<ShuffleIntake.Sent<K>> sent = run(stage, senders, totals);
        return totals.finish(sent, shuffle.settle(sent));
    }

    private static <R> ShuffleReport<R> send(ShuffleTask<R> task, TaskScope scope, PieceSink sink, int partitions)
            throws IOException {
        long[] bytes = new long[partitions];
        PieceSink counted = (partition, piece) -> {
            bytes[partition] += piece.length;
            sink.accept(partition, piece);
        };
        try (ShuffleTask.Steps<R> steps = task.start(scope)) {
            while (steps.step(counted)) {
                scope.progress(0);
            }
            return new ShuffleReport<>(steps.report(), bytes, scope.attemptId());
        }
    }

    @Override
    public <R extends Serializable, K> List<K> run(Stage stage, List<? extends Task<R>> tasks, Intake<R, K> intake) {
        if (tasks.isEmpty()) {
            return List.of();
        }
        HeldShuffle input = FinishedShuffle.inputOf(stage, HeldShuffle.class);
        TaskOutcomes<R, K> outcomes = new TaskOutcomes<>(tasks.size(), intake);
        AtomicInteger next = new AtomicInteger();
        int workers = Math.min(slots, tasks.size());
        AtomicInteger working = new AtomicInteger(workers);
        Runnable work = () -> {
            for (int task; (task = next.getAndIncrement()) < tasks.size() && outcomes.needs(task); ) {
                attempt(tasks.get(task), task, input, outcomes);
            }
            outcomes.leave();
            if (working.decrementAndGet() == 0) {
                outcomes.finish();
            }
        };
        try {
            for (int worker = 0; worker < workers; worker++) {
                outcomes.enter();
                new Thread(work, "batchagg-task-" + worker).start();
            }
            outcomes.await(stage.name(), progress);
        } finally {
            outcomes.abort();
        }
        return outcomes.results();
    }

    private <R> void attempt(Task<R> task, int index, @Nullable HeldShuffle input, TaskOutcomes<R, ?> outcomes) {
        try (SpillFolder spills = new SpillFolder(folder.disk())) {
            Workspace workspace = new FixedWorkspace(taskMemoryBytes, spills.disk());
            outcomes.succeed(
                    index, task.run(new Scope(workspace, hadoop, attempts.getAndIncrement(), input, outcomes, index)));
        } catch (Throwable e) {
            outcomes.fail(index, e);
        }
    }

    @Override
    public <T extends Serializable> Shared<T> share(T value) {
        return () -> value;
    }

    @Override
    public void close() {
        try (folder) {
            shuffles.forEach(HeldShuffle::close);
            shuffles.clear();
        }
    }

    private record Scope(
            Workspace workspace,
            Configuration hadoop,
            long attemptId,
            @Nullable HeldShuffle input,
            TaskOutcomes<?, ?> outcomes,
            int task)
            implements TaskScope {
        @Override
        public Iterator<byte[]> readRange(int from, int to) {
            return requireNonNull(input, "the stage has no input").read(from, to, 0, Integer.MAX_VALUE);
        }

        @Override
        public Iterator<byte[]> read(int partition, int fromTask, int toTask) {
            return requireNonNull(input, "the stage has no input").read(partition, partition + 1, fromTask, toTask);
        }

        @Override
        public void progress(double share) {
            if (!outcomes.needs(task)) {
                throw new CancellationException("The task is no longer needed");
            }
            outcomes.progress(task, share);
        }
    }
}
