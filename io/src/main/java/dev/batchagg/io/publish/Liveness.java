package dev.batchagg.io.publish;

import java.io.Closeable;
import java.io.File;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.StandardOpenOption;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.hadoop.fs.RawLocalFileSystem;
import org.jspecify.annotations.Nullable;

/** Shows that a run on the local file system still lives, by a lock that the system drops when its process ends. */
final class Liveness implements Closeable {
    private static final String FILE = "alive";
    /** Testing a lock that this process holds would release it. */
    private static final Set<File> HELD = ConcurrentHashMap.newKeySet();

    private final File file;
    private final FileChannel channel;

    private Liveness(File file, FileChannel channel) {
        this.file = file;
        this.channel = channel;
    }

    /** Takes the lock. Null where there is none to take, which only makes other runs wait longer. */
    static @Nullable Liveness show(Folder work) throws IOException {
        File file = file(work);
        if (file != null) {
            HELD.add(file);
        }
        work.write(FILE, new byte[0]);
        if (file == null) {
            return null;
        }
        Liveness liveness = new Liveness(file, FileChannel.open(file.toPath(), StandardOpenOption.WRITE));
        try {
            liveness.channel.lock();
        } catch (IOException ignored) {
            // Where locks do not work, no one can take this one either.
        }
        return liveness;
    }

    /** Whether the run that made this work folder is known to have ended. */
    static synchronized boolean hasEnded(Folder work) {
        File file = file(work);
        if (file == null || HELD.contains(file)) {
            return false;
        }
        try (FileChannel channel = FileChannel.open(file.toPath(), StandardOpenOption.WRITE)) {
            return channel.tryLock() != null;
        } catch (IOException | OverlappingFileLockException unknown) {
            return false;
        }
    }

    private static @Nullable File file(Folder work) {
        return work.files() instanceof RawLocalFileSystem local
                ? local.pathToFile(work.child(FILE).path())
                : null;
    }

    @Override
    public void close() throws IOException {
        channel.close();
        HELD.remove(file);
    }
}
