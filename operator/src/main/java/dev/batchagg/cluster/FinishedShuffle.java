package dev.batchagg.cluster;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** The reports of a shuffle's tasks, and the cluster's own way to its pieces. */
public final class FinishedShuffle<K> implements Cluster.Shuffle<K> {
    private final List<K> reports;
    private final long[] bytes;
    private final long totalBytes;
    private final Object source;

    FinishedShuffle(List<ShuffleIntake.Sent<K>> tasks, long[] bytes, Object source) {
        this.bytes = bytes;
        this.source = source;
        reports = tasks.stream().map(ShuffleIntake.Sent::report).toList();
        totalBytes = tasks.stream().mapToLong(ShuffleIntake.Sent::bytes).sum();
    }

    /** The way to the pieces that a stage reads, or null if it reads none of this kind. */
    public static <S> @Nullable S inputOf(Cluster.Stage stage, Class<S> kind) {
        return stage.input() instanceof FinishedShuffle<?> input && kind.isInstance(input.source)
                ? kind.cast(input.source)
                : null;
    }

    @Override
    public List<K> reports() {
        return reports;
    }

    @Override
    public long bytes(int partition) {
        return bytes[partition];
    }

    @Override
    public long bytes() {
        return totalBytes;
    }

    @Override
    public int partitions() {
        return bytes.length;
    }
}
