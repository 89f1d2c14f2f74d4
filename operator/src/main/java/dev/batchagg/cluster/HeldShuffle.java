package dev.batchagg.cluster;

import static java.util.Objects.requireNonNull;

import dev.batchagg.memory.FixedWorkspace;
import dev.batchagg.memory.SpillDisk;
import dev.batchagg.wire.PieceSink;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.LongFunction;
import java.util.function.LongPredicate;

/** A shuffle within one process. Pieces stay in memory while it is granted, and go to disk after that. */
public final class HeldShuffle implements AutoCloseable {
    private final Map<Long, PieceStore> attempts = new ConcurrentHashMap<>();
    private final LongPredicate grants;
    private final LongFunction<SpillDisk> disks;
    private volatile List<PieceStore> tasks = List.of();

    /** Any thread may ask {@code grants} for so many more bytes of memory, and {@code disks} for an attempt's disk. */
    public HeldShuffle(LongPredicate grants, LongFunction<SpillDisk> disks) {
        this.grants = grants;
        this.disks = disks;
    }

    /** Each attempt has its own, since it may fail after it has sent some pieces. */
    public PieceSink sink(long attempt) {
        return attempts.computeIfAbsent(
                attempt, first -> new PieceStore(grants, new FixedWorkspace(0, disks.apply(attempt))));
    }

    /** Takes the pieces of the attempts that count, and of no other. */
    public HeldShuffle settle(List<? extends ShuffleIntake.Sent<?>> sent) {
        tasks = sent.stream()
                .map(task -> requireNonNull(attempts.get(task.attempt())))
                .toList();
        return this;
    }

    public Iterator<byte[]> read(int from, int to, int fromTask, int toTask) {
        int end = Math.min(toTask, tasks.size());
        return PieceStore.read(tasks.subList(Math.min(fromTask, end), end), from, to);
    }

    @Override
    public void close() {
        attempts.values().forEach(PieceStore::close);
    }
}
