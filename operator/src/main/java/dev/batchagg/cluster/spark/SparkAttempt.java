package dev.batchagg.cluster.spark;

import dev.batchagg.cluster.ShuffleReport;
import dev.batchagg.cluster.ShuffleTask;
import dev.batchagg.cluster.spark.OutcomeAccumulator.Outcome;
import dev.batchagg.error.BatchAggException;
import dev.batchagg.error.InvalidJobException;
import dev.batchagg.error.RefusedDataException;
import dev.batchagg.wire.PieceSink;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayDeque;
import java.util.NoSuchElementException;
import java.util.Queue;
import org.apache.spark.TaskContext;
import org.apache.spark.util.TaskCompletionListener;
import org.jspecify.annotations.Nullable;
import scala.Product2;
import scala.Tuple2;
import scala.collection.AbstractIterator;

/** One attempt of a task, as the records that Spark pulls from it: each is a partition and a piece. */
final class SparkAttempt<R> extends AbstractIterator<Product2<Integer, byte[]>> implements TaskCompletionListener {

    private final Queue<Product2<Integer, byte[]>> ready = new ArrayDeque<>();
    private final ShuffleTask<R> task;
    private final TaskContext context;
    private final SparkScope scope;
    private final OutcomeAccumulator<ShuffleReport<R>> outcome;
    private final long[] bytes;
    private final @Nullable PieceSink held;
    private ShuffleTask.@Nullable Steps<R> steps;
    private boolean ended;

    SparkAttempt(
            ShuffleTask<R> task,
            int partitions,
            TaskContext context,
            SparkScope scope,
            OutcomeAccumulator<ShuffleReport<R>> outcome) {
        this.task = task;
        this.context = context;
        this.scope = scope;
        this.outcome = outcome;
        bytes = new long[partitions];
        held = scope.heldOutput();
    }

    @Override
    public boolean hasNext() {
        try {
            while (ready.isEmpty() && !ended) {
                step();
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e.getMessage(), e);
        } catch (BatchAggException e) {
            refuse(e);
        }
        return !ready.isEmpty();
    }

    @Override
    public Product2<Integer, byte[]> next() {
        if (!hasNext()) {
            throw new NoSuchElementException();
        }
        return ready.remove();
    }

    private void step() throws IOException {
        scope.progress(0);
        if (steps == null) {
            scope.checkPrecondition();
            steps = task.start(scope);
        }
        if (!steps.step(this::send)) {
            R report = steps.report();
            closeSteps();
            ShuffleReport<R> sent = new ShuffleReport<>(report, bytes, scope.attemptId());
            outcome.add(new Outcome<>(context.partitionId(), sent, null));
            ended = true;
        }
    }

    private void send(int partition, byte[] piece) {
        bytes[partition] += piece.length;
        if (held != null) {
            held.accept(partition, piece);
        } else {
            ready.add(new Tuple2<>(partition, piece));
            scope.workspace().noteSent(piece.length);
        }
    }

    /** Ends as a success, since Spark would retry a failure. The driver finds the refusal and uses no output. */
    private void refuse(BatchAggException refusal) {
        // What looks like bad data may be the effect of a lost shuffle file or of a kill, which are Spark's to handle.
        if (context.fetchFailed().isDefined() || context.isInterrupted()) {
            throw refusal;
        }
        // The cause stays behind: it may not be serializable.
        String message = String.valueOf(refusal.getMessage());
        BatchAggException bare = refusal instanceof InvalidJobException
                ? new InvalidJobException(message)
                : new RefusedDataException(message);
        bare.setStackTrace(refusal.getStackTrace());
        outcome.add(new Outcome<>(context.partitionId(), null, bare));
        ready.clear();
        ended = true;
    }

    private void closeSteps() throws IOException {
        ShuffleTask.Steps<R> open = steps;
        steps = null;
        if (open != null) {
            open.close();
        }
    }

    @Override
    public void onTaskCompletion(TaskContext completed) {
        try {
            closeSteps();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
