package dev.batchagg.run;

import dev.batchagg.io.storage.Storage;
import dev.batchagg.job.Job;
import dev.batchagg.tuning.Host;
import java.io.IOException;
import java.nio.file.Files;
import java.util.UUID;
import org.apache.hadoop.fs.Path;

/** Where a result waits that is not published as a folder. */
final class ScratchFolder {
    private ScratchFolder() {}

    /** Executors elsewhere cannot reach this machine's disk, but they can reach where results go. */
    static Path of(Job job, Host host) throws IOException {
        return host.isOneMachine()
                ? new Path(Files.createTempDirectory("batchagg-").toUri())
                : Storage.child(
                        Storage.resolve(job.output().directory(), host.hadoop()), ".batchagg-" + UUID.randomUUID());
    }
}
