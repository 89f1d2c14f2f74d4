package dev.batchagg.cluster.spark;

import dev.batchagg.cluster.HeldShuffle;
import dev.batchagg.cluster.SpillFolder;
import dev.batchagg.memory.SpillDisk;
import java.util.ArrayList;
import java.util.List;
import org.apache.spark.SparkEnv;
import org.apache.spark.memory.MemoryManager;
import org.apache.spark.memory.MemoryMode;
import org.apache.spark.storage.BlockId;
import org.apache.spark.storage.RDDBlockId;

/** The shuffles that a job keeps in a local context's process. Their memory counts as Spark's storage. */
final class HeldPieces implements AutoCloseable {
    /** Spark wants to know what storage is for, so as not to drop the same RDD's blocks for it. */
    private static final BlockId NO_BLOCK = new RDDBlockId(-1, 0);

    /** Asking Spark takes a lock that all tasks share, so memory is taken in steps of this share of the budget. */
    private static final int STEPS = 64;

    private final MemoryManager memory;
    private final SparkEnv spark;
    private final long protectedBytes;
    private final List<SpillFolder> folders = new ArrayList<>();
    private final List<HeldShuffle> shuffles = new ArrayList<>();
    private long budget;
    private long held;
    private long used;

    HeldPieces(SparkEnv spark, long budget) {
        this.budget = budget;
        memory = spark.memoryManager();
        this.spark = spark;
        long pool = memory.maxOnHeapStorageMemory() + memory.onHeapExecutionMemoryUsed();
        protectedBytes = (long) ((double) pool * spark.conf().getDouble("spark.memory.storageFraction", 0.5));
    }

    HeldShuffle newShuffle() {
        HeldShuffle shuffle = new HeldShuffle(this::hold, this::disk);
        shuffles.add(shuffle);
        return shuffle;
    }

    private synchronized SpillDisk disk(long attempt) {
        SpillFolder folder = new SpillFolder(SparkWorkspace.localDisk(spark, attempt, bytes -> {}));
        folders.add(folder);
        return folder.disk();
    }

    /** Takes only what is free of the storage that tasks cannot claim, so that no cached data is dropped for it. */
    private synchronized boolean hold(long bytes) {
        if (used + bytes > held) {
            long step = Math.max(bytes, budget / STEPS);
            long free = Math.min(protectedBytes, memory.maxOnHeapStorageMemory()) - memory.storageMemoryUsed();
            if (step > Math.min(budget - held, free)
                    || !memory.acquireStorageMemory(NO_BLOCK, step, MemoryMode.ON_HEAP)) {
                return false;
            }
            held += step;
        }
        used += bytes;
        return true;
    }

    @Override
    public synchronized void close() {
        memory.releaseStorageMemory(held, MemoryMode.ON_HEAP);
        held = 0;
        budget = 0;
        try {
            shuffles.forEach(HeldShuffle::close);
        } finally {
            folders.forEach(SpillFolder::close);
        }
    }
}
