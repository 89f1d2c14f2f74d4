package dev.batchagg.io.input;

import java.nio.file.Path;
import java.util.UUID;

/** Where the readers of tests spill. They delete their own files. */
public final class SpillPaths {
    private SpillPaths() {}

    public static Path next() {
        return Path.of(System.getProperty("java.io.tmpdir"), "batchagg-test-" + UUID.randomUUID());
    }
}
