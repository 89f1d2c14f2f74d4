package dev.batchagg.io.publish;

import static org.assertj.core.api.Assertions.assertThat;

import dev.batchagg.io.storage.LocalDisk;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.fs.FilterFileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.permission.FsPermission;
import org.apache.hadoop.util.Progressable;

/** The local disk under the scheme {@code faulty}, with a hook before every change. */
public class FaultyDisk extends LocalDisk {
    static final AtomicInteger STEPS = new AtomicInteger();
    static volatile Hook hook = step -> {};

    /** Runs before the change with this number. */
    interface Hook {
        void before(int step) throws IOException;
    }

    static void setHook(Hook next) {
        STEPS.set(0);
        hook = next;
    }

    /** Makes this change and all later ones fail, as if the process had died. */
    static void crashAt(int crash) {
        setHook(step -> {
            if (step >= crash) {
                throw new IOException("crashed");
            }
        });
    }

    private static void step() throws IOException {
        hook.before(STEPS.getAndIncrement());
    }

    @Override
    public URI getUri() {
        return URI.create("faulty:///");
    }

    @Override
    public boolean rename(Path source, Path target) throws IOException {
        step();
        return super.rename(source, target);
    }

    @Override
    public boolean delete(Path path, boolean recursive) throws IOException {
        step();
        return super.delete(path, recursive);
    }

    @Override
    public FSDataOutputStream create(
            Path path, boolean overwrite, int buffer, short replication, long block, Progressable progress)
            throws IOException {
        step();
        return super.create(path, overwrite, buffer, replication, block, progress);
    }

    @Override
    public FSDataOutputStream create(
            Path path,
            FsPermission permission,
            boolean overwrite,
            int buffer,
            short replication,
            long block,
            Progressable progress)
            throws IOException {
        return create(path, overwrite, buffer, replication, block, progress);
    }

    /** The same disk as an object store, where a move copies a file and then deletes it. */
    public static final class Store extends FilterFileSystem {
        public Store() {
            super(new FaultyDisk());
        }

        @Override
        public boolean rename(Path source, Path target) throws IOException {
            FaultyDisk disk = (FaultyDisk) fs;
            assertThat(disk.pathToFile(source))
                    .as("an object store moves only files")
                    .matches(file -> !file.isDirectory());
            step();
            Files.copy(disk.pathToFile(source).toPath(), disk.pathToFile(target).toPath());
            return delete(source, false);
        }
    }
}
