package dev.batchagg.system;

import dev.batchagg.system.Fault.Call;
import java.io.FilterOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.net.URI;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.RawLocalFileSystem;
import org.apache.hadoop.fs.permission.FsPermission;

/** The local disk under another scheme, where each {@link Fault} gets its chance. */
public final class FaultyFileSystem extends RawLocalFileSystem {
    static final String SCHEME = "faulty";

    @Override
    public String getScheme() {
        return SCHEME;
    }

    @Override
    public URI getUri() {
        return URI.create(SCHEME + ":///");
    }

    private void before(Call call, Path path) throws IOException {
        Fault.before(call, pathToFile(path).toPath());
    }

    @Override
    public FSDataInputStream open(Path path, int bufferSize) throws IOException {
        before(Call.OPEN, path);
        return super.open(path, bufferSize);
    }

    @Override
    protected OutputStream createOutputStreamWithMode(Path path, boolean append, FsPermission permission)
            throws IOException {
        before(Call.CREATE, path);
        return new FilterOutputStream(super.createOutputStreamWithMode(path, append, permission)) {
            @Override
            public void write(byte[] bytes, int offset, int length) throws IOException {
                out.write(bytes, offset, length);
            }

            @Override
            public void close() throws IOException {
                super.close();
                before(Call.CLOSE, path);
            }
        };
    }

    @Override
    public boolean rename(Path source, Path target) throws IOException {
        before(Call.MOVE, source);
        return super.rename(source, target);
    }

    @Override
    public boolean delete(Path path, boolean recursive) throws IOException {
        before(Call.MOVE, path);
        return super.delete(path, recursive);
    }

    /** Hadoop would start a process for each file. */
    @Override
    public void setPermission(Path path, FsPermission permission) {}
}
