package dev.batchagg.column;

import org.jspecify.annotations.Nullable;

/** A stream of batches, for one thread. */
public interface BatchSource extends AutoCloseable {
    /** The next batch, which is valid until the next call, or null at the end. */
    @Nullable
    Batch next();

    @Override
    void close();
}
