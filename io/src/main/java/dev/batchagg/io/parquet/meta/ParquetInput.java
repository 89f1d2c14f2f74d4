package dev.batchagg.io.parquet.meta;

import dev.batchagg.error.RefusedDataException;
import dev.batchagg.io.format.InputFile;
import java.io.Closeable;
import java.io.IOException;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataInputStream;

/** An open file. */
public final class ParquetInput implements Closeable {
    private static final long MAX_BUFFER_BYTES = Math.min(Runtime.getRuntime().maxMemory() / 4, 2_000_000_000);

    /** Java reads a local file into a buffer of its own first. At this size, that stays in the processor's cache. */
    private static final int LOCAL_READ_BYTES = 128 << 10;

    private final FSDataInputStream in;
    private final long length;
    private final boolean local;

    public ParquetInput(InputFile file, Configuration hadoop) throws IOException {
        in = file.open(hadoop);
        length = file.length();
        local = file.path().startsWith("file:");
    }

    public long length() {
        return length;
    }

    /** Whether small reads are cheap. */
    public boolean isLocal() {
        return local;
    }

    public void read(long position, byte[] target, int from, int count) throws IOException {
        CorruptFileException.check(position >= 0 && count <= length - position, "its data ends too soon");
        int most = local ? LOCAL_READ_BYTES : count;
        for (int done = 0; done < count; done += most) {
            in.readFully(position + done, target, from + done, Math.min(most, count - done));
        }
    }

    ByteCursor read(long position, int count) throws IOException {
        ByteBuilder buffer = new ByteBuilder();
        read(position, buffer.reset(allocatable(count)), 0, count);
        return new ByteCursor(buffer);
    }

    /** Checks a size that the file asks us to hold in one piece. */
    public static int allocatable(long bytes) {
        if (bytes > MAX_BUFFER_BYTES) {
            throw new CorruptFileException("a page or its footer takes " + (bytes >> 20)
                    + " MiB, which is more than a quarter of the heap. If the file is sound, give Java more memory");
        }
        return (int) bytes;
    }

    public static RefusedDataException refusal(InputFile file, CorruptFileException damage) {
        return new RefusedDataException(
                "Cannot read " + file.name() + " as Parquet: " + damage.getMessage() + ".", damage);
    }

    @Override
    public void close() throws IOException {
        in.close();
    }
}
