package dev.batchagg.cluster;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.Supplier;
import org.apache.hadoop.fs.FileUtil;
import org.jspecify.annotations.Nullable;

/** A private local folder that is made when it is first needed. Closing it deletes what is in it. */
final class SpillFolder implements Supplier<Path>, AutoCloseable {
    private final Supplier<Path> parent;
    private @Nullable Path folder;

    SpillFolder(Supplier<Path> parent) {
        this.parent = parent;
    }

    @Override
    public synchronized Path get() {
        if (folder == null) {
            try {
                folder = Files.createTempDirectory(parent.get(), "batchagg-");
            } catch (IOException e) {
                throw new UncheckedIOException("Cannot spill to local disk (spark.local.dir): " + e, e);
            }
        }
        return folder;
    }

    @Override
    public synchronized void close() {
        if (folder != null) {
            FileUtil.fullyDelete(folder.toFile());
            folder = null;
        }
    }
}
