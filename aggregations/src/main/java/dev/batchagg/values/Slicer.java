package dev.batchagg.values;

import dev.batchagg.column.Vector;
import dev.batchagg.group.CountingSort;
import dev.batchagg.wire.Decoder;
import dev.batchagg.wire.Encoder;
import dev.batchagg.wire.PieceSink;
import dev.batchagg.wire.VectorCodec;
import org.jspecify.annotations.Nullable;

/**
 * Sends values to numbered slices, in pieces, and counts them. Nulls are dropped. A piece is the slice's number, runs
 * of a count and cells, and a zero.
 */
public final class Slicer {
    /** Large enough to read back from disk at full speed. */
    private static final int PIECE_BYTES = 1 << 20;

    private final VectorCodec codec = new VectorCodec();
    private final @Nullable Encoder[] pieces;
    private final long[] counts;
    private final long budget;
    private final PieceSink sink;
    private long heldBytes;

    public Slicer(int slices, long budget, PieceSink sink) {
        pieces = new Encoder[slices];
        counts = new long[slices];
        this.budget = budget;
        this.sink = sink;
    }

    /** The slice that a piece belongs to. */
    public static int sliceOf(byte[] piece) {
        return new Decoder(piece).readSize();
    }

    /** Appends a piece's values to a vector. */
    static void read(byte[] piece, VectorCodec codec, Vector target) {
        Decoder in = new Decoder(piece);
        in.readCount();
        for (int count = in.readSize(); count > 0; count = in.readSize()) {
            codec.read(in, count, target);
        }
    }

    /** Divides values among the slices from {@code firstSlice} on. */
    public void add(Vector values, Splitters splitters, int firstSlice) {
        int slices = splitters.slices();
        int[] places = new int[values.size()];
        for (int row = 0; row < places.length; row++) {
            places[row] = values.isNull(row) ? slices : splitters.slice(values, row);
        }
        CountingSort order = new CountingSort(places, places.length, slices + 1);
        Vector ordered = values.emptyCopy();
        ordered.appendRows(values, order.rows(), 0, order.start(slices));
        for (int slice = 0; slice < slices; slice++) {
            counts[firstSlice + slice] += order.count(slice);
            if (order.count(slice) > 0 && !Splitters.isSplitter(slice)) {
                write(firstSlice + slice, ordered, order.start(slice), order.start(slice + 1));
            }
        }
        if (heldBytes > budget) {
            flush();
        }
    }

    private void write(int slice, Vector values, int from, int to) {
        Encoder piece = pieces[slice];
        if (piece == null) {
            piece = new Encoder();
            piece.writeCount(slice);
            pieces[slice] = piece;
        } else {
            heldBytes -= piece.capacity();
        }
        piece.writeCount(to - from);
        codec.write(values, from, to, piece);
        heldBytes += piece.capacity();
        if (piece.size() > Math.min(PIECE_BYTES, budget)) {
            send(slice, piece);
        }
    }

    private void send(int slice, Encoder piece) {
        heldBytes -= piece.capacity();
        pieces[slice] = null;
        piece.writeCount(0);
        sink.accept(slice, piece.toBytes());
    }

    public void flush() {
        for (int slice = 0; slice < pieces.length; slice++) {
            Encoder piece = pieces[slice];
            if (piece != null) {
                send(slice, piece);
            }
        }
    }

    /** The values so far in each slice. */
    public long[] counts() {
        return counts;
    }

    public long bytes() {
        return heldBytes + 16L * counts.length;
    }
}
