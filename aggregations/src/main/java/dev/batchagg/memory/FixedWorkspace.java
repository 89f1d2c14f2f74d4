package dev.batchagg.memory;

import java.nio.file.Path;
import java.util.UUID;
import java.util.function.Supplier;

/** A workspace with a fixed budget, for tasks that run outside Spark. Its maker deletes the folder. */
public final class FixedWorkspace implements Workspace {
    private final long budget;
    private final Supplier<Path> folder;
    private long used;

    public FixedWorkspace(long budget, Path folder) {
        this(budget, () -> folder);
    }

    /** The folder is asked for only when something spills. */
    public FixedWorkspace(long budget, Supplier<Path> folder) {
        this.budget = budget;
        this.folder = folder;
    }

    @Override
    public long memoryBytes() {
        return budget;
    }

    @Override
    public Reservation reserve() {
        return new Reservation() {
            private long held;

            @Override
            public boolean resize(long bytes) {
                used += bytes - held;
                held = bytes;
                return used <= budget;
            }

            @Override
            public void close() {
                resize(0);
            }
        };
    }

    @Override
    public Path newSpillPath() {
        return folder.get().resolve("spill-" + UUID.randomUUID());
    }
}
