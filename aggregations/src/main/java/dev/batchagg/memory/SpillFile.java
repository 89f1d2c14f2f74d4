package dev.batchagg.memory;

import java.io.EOFException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Pieces of bytes in numbered buckets, all in one local file. A bucket can be read any number of times. */
public final class SpillFile implements AutoCloseable {
    private record Extent(long offset, int length) {}

    private final Map<Integer, List<Extent>> buckets = new HashMap<>();
    private final FileChannel channel;
    private long end;

    public SpillFile(Workspace workspace) {
        try {
            channel = FileChannel.open(
                    workspace.newSpillPath(),
                    StandardOpenOption.CREATE_NEW,
                    StandardOpenOption.READ,
                    StandardOpenOption.WRITE,
                    StandardOpenOption.DELETE_ON_CLOSE);
        } catch (IOException e) {
            throw failure(e);
        }
    }

    public void append(int bucket, byte[] piece) {
        buckets.computeIfAbsent(bucket, unused -> new ArrayList<>()).add(new Extent(end, piece.length));
        try {
            for (ByteBuffer buffer = ByteBuffer.wrap(piece); buffer.hasRemaining(); ) {
                end += channel.write(buffer, end);
            }
        } catch (IOException e) {
            throw failure(e);
        }
    }

    /** The bucket's pieces in the order they came, each read when it is reached. */
    public Iterable<byte[]> pieces(int bucket) {
        return () -> extents(bucket).stream().map(this::read).iterator();
    }

    public long bytes(int bucket) {
        return extents(bucket).stream().mapToLong(Extent::length).sum();
    }

    private List<Extent> extents(int bucket) {
        return buckets.getOrDefault(bucket, List.of());
    }

    private byte[] read(Extent extent) {
        ByteBuffer buffer = ByteBuffer.allocate(extent.length());
        try {
            while (buffer.hasRemaining()) {
                if (channel.read(buffer, extent.offset() + buffer.position()) < 0) {
                    throw new EOFException("the file was cut short");
                }
            }
        } catch (IOException e) {
            throw failure(e);
        }
        return buffer.array();
    }

    @Override
    public void close() {
        try {
            channel.close();
        } catch (IOException e) {
            throw failure(e);
        }
    }

    private static UncheckedIOException failure(IOException cause) {
        return new UncheckedIOException("Cannot spill to local disk (spark.local.dir): " + cause.getMessage(), cause);
    }
}
