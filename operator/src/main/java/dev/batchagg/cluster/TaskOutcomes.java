package dev.batchagg.cluster;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CancellationException;
import org.jspecify.annotations.Nullable;

/**
 * What the tasks of one stage have come to, on the driver. Any thread may report.
 *
 * <p>The stage fails with the failure of its first task to have one, once all the tasks before that have ended. So
 * the error does not depend on timing.
 */
public final class TaskOutcomes<R, K> {
    /** Often enough for a bar to look smooth. */
    private static final long REDRAW_MILLIS = 100;

    private final List<@Nullable K> results;
    private final BitSet ended = new BitSet();
    private final double[] shares;
    private final Intake<R, K> intake;
    private int firstFailed = Integer.MAX_VALUE;
    private @Nullable Throwable failure;
    private int running;
    private boolean over;
    private boolean aborted;

    public TaskOutcomes(int tasks, Intake<R, K> intake) {
        this.intake = intake;
        results = new ArrayList<>(Collections.nCopies(tasks, null));
        shares = new double[tasks];
    }

    /**
     * A task counts once, however often it runs. An attempt that sent other rows replaces the earlier one until the stage
     * is over, and fails it after that. No attempt takes back a failure.
     */
    public synchronized void succeed(int task, R result) {
        try {
            K earlier = results.get(task);
            if (earlier == null || !intake.isSame(earlier, result)) {
                if (earlier != null && over) {
                    throw new RowsChangedException();
                }
                results.set(task, intake.take(task, result));
            }
            end(task);
        } catch (RuntimeException | OutOfMemoryError e) {
            // Spark would log it and go on.
            fail(task, e);
        }
    }

    public synchronized void fail(int task, Throwable cause) {
        if (task < firstFailed) {
            firstFailed = task;
            failure = cause;
        }
        end(task);
    }

    private void end(int task) {
        ended.set(task);
        shares[task] = 1;
        if (failure != null) {
            notifyAll();
        }
    }

    public synchronized void progress(int task, double share) {
        if (share > shares[task]) {
            shares[task] = Math.min(1, share);
        }
    }

    /** An attempt starts in this process. It must {@link #leave} whatever happens. */
    public synchronized void enter() {
        if (aborted) {
            throw new CancellationException("The stage is over");
        }
        running++;
    }

    public synchronized void leave() {
        running--;
        if (aborted) {
            notifyAll();
        }
    }

    /** The scheduler has nothing more to run. */
    public synchronized void finish() {
        over = true;
        notifyAll();
    }

    /** Waits for this process's attempts, even when interrupted, so that none writes while the caller cleans up. */
    public synchronized void abort() {
        aborted = true;
        boolean interrupted = false;
        while (running > 0) {
            try {
                wait();
            } catch (InterruptedException e) {
                interrupted = true;
            }
        }
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
    }

    /** Whether the stage's outcome still depends on this task. */
    public synchronized boolean needs(int task) {
        return !aborted && task <= firstFailed;
    }

    /** Shows progress until the stage has failed or is finished. */
    public void await(String stage, Progress progress) {
        try {
            progress.update(stage, 0);
            while (!settlesSoon()) {
                progress.update(stage, share());
            }
            progress.update(stage, share());
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new CancellationException("The job was cancelled");
        } finally {
            progress.end(stage);
        }
    }

    private synchronized boolean settlesSoon() throws InterruptedException {
        long deadline = System.nanoTime() / 1_000_000 + REDRAW_MILLIS;
        for (long left = REDRAW_MILLIS; left > 0 && !settled(); left = deadline - System.nanoTime() / 1_000_000) {
            wait(left);
        }
        return settled();
    }

    private boolean settled() {
        return over || ended.nextClearBit(0) > firstFailed;
    }

    private synchronized double share() {
        double sum = 0;
        for (double share : shares) {
            sum += share;
        }
        return shares.length == 0 ? 1 : sum / shares.length;
    }

    public synchronized void throwIfFailed() {
        if (failure instanceof RuntimeException unchecked) {
            throw unchecked;
        } else if (failure instanceof Error error) {
            throw error;
        } else if (failure instanceof IOException checked) {
            throw new UncheckedIOException(checked.getMessage(), checked);
        } else if (failure != null) {
            throw new IllegalStateException(failure);
        }
    }

    public synchronized List<K> results() {
        throwIfFailed();
        if (ended.cardinality() < shares.length) {
            throw new IllegalStateException("Cannot finish a stage: task " + ended.nextClearBit(0) + " never reported");
        }
        return Collections.unmodifiableList(new ArrayList<>(results));
    }
}
