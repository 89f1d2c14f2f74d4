package dev.batchagg.cluster;

import java.io.IOException;
import java.io.Serializable;

/** Work that ends in a small result. */
public interface Task<R> extends Serializable {
    R run(TaskScope scope) throws IOException;
}
