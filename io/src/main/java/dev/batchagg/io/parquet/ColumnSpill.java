package dev.batchagg.io.parquet;

import dev.batchagg.column.Vector;
import dev.batchagg.column.Words;
import dev.batchagg.wire.Decoder;
import dev.batchagg.wire.Encoder;
import dev.batchagg.wire.VectorCodec;
import java.io.Closeable;
import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;

/**
 * Decoded columns in a temporary file, for row groups whose pages do not fit in memory side by side. Each batch of a
 * column ends with the length of the next, so a column needs no index, and one read for each batch.
 */
final class ColumnSpill implements Closeable {
    /** Small batches are written together. */
    private static final int WRITE_BYTES = 1 << 16;

    private final FileChannel file;
    private final VectorCodec codec = new VectorCodec();
    private final Encoder pending = new Encoder();
    private final Buffer piece = new Buffer();
    private long end;

    ColumnSpill(Path path) throws IOException {
        file = FileChannel.open(
                path,
                StandardOpenOption.CREATE_NEW,
                StandardOpenOption.READ,
                StandardOpenOption.WRITE,
                StandardOpenOption.DELETE_ON_CLOSE);
    }

    /** Stores a batch that was just read and the rows that follow it, in batches of the same size. */
    Column store(Vector first, ColumnReader reader, long followingRows) throws IOException {
        long start = end;
        int batchRows = first.size();
        append(first);
        for (long left = followingRows; left > 0; left -= batchRows) {
            append(reader.read((int) Math.min(left, batchRows)));
        }
        pending.endSection(pending.beginSection());
        flush();
        return new Column(first.emptyCopy(), start);
    }

    long bytes() {
        return (long) pending.capacity() + piece.array().length;
    }

    @Override
    public void close() throws IOException {
        file.close();
    }

    private void append(Vector cells) throws IOException {
        if (pending.size() >= WRITE_BYTES) {
            flush();
        }
        int mark = pending.beginSection();
        codec.write(cells, 0, cells.size(), pending);
        pending.endSection(mark);
    }

    private void flush() throws IOException {
        ByteBuffer bytes = ByteBuffer.wrap(pending.toBytes(), 0, pending.size());
        pending.clear();
        while (bytes.hasRemaining()) {
            end += file.write(bytes, end);
        }
    }

    /** The stored batches of one column, in order. */
    final class Column {
        private final Vector cells;
        private long position;
        private int nextLength;

        private Column(Vector cells, long start) throws IOException {
            this.cells = cells;
            position = start;
            readPiece();
        }

        Vector read(int rows) throws IOException {
            readPiece();
            cells.clear();
            codec.read(new Decoder(piece.array()), rows, cells);
            return cells;
        }

        long bytes() {
            return cells.bytes();
        }

        private void readPiece() throws IOException {
            ByteBuffer target = ByteBuffer.wrap(piece.reset(nextLength + Integer.BYTES), 0, piece.size());
            while (target.hasRemaining()) {
                if (file.read(target, position + target.position()) < 0) {
                    throw new EOFException("Cannot read back a temporary file, which was cut short");
                }
            }
            position += piece.size();
            nextLength = Words.intAt(piece.array(), nextLength);
        }
    }
}
