package dev.batchagg.cluster;

import java.util.List;

/**
 * Adds up what the tasks of a shuffle sent to each partition. An attempt that sent other rows adds to the sizes of the
 * one that it replaces, so a partition that has pieces never seems empty.
 */
public final class ShuffleIntake<R, K> implements Intake<ShuffleReport<R>, ShuffleIntake.Sent<K>> {
    /** What is kept of a {@link ShuffleReport}. */
    public record Sent<K>(K report, long bytes, long attempt) {}

    private final Intake<R, K> reports;
    private final long[] bytes;

    public ShuffleIntake(Intake<R, K> reports, int partitions) {
        this.reports = reports;
        bytes = new long[partitions];
    }

    @Override
    public Sent<K> take(int task, ShuffleReport<R> sent) {
        long total = 0;
        for (int partition = 0; partition < bytes.length; partition++) {
            bytes[partition] += sent.bytes()[partition];
            total += sent.bytes()[partition];
        }
        return new Sent<>(reports.take(task, sent.report()), total, sent.attempt());
    }

    @Override
    public boolean isSame(Sent<K> kept, ShuffleReport<R> later) {
        return reports.isSame(kept.report(), later.report());
    }

    /** The shuffle of these tasks, with the cluster's own way to its pieces. */
    public Cluster.Shuffle<K> finish(List<Sent<K>> tasks, Object source) {
        return new FinishedShuffle<>(tasks, bytes, source);
    }
}
