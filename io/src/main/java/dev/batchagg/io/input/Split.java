package dev.batchagg.io.input;

import java.io.Serializable;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.apache.hadoop.conf.Configuration;

/** One task's share of the input: ranges of one or more files. */
public final class Split implements Serializable {
    private static final long serialVersionUID = 1;

    private final Request request;
    private final ArrayList<Piece> pieces;

    Split(Request request, List<Piece> pieces) {
        this.request = request;
        this.pieces = new ArrayList<>(pieces);
    }

    public long bytes() {
        return pieces.stream().mapToLong(Piece::bytes).sum();
    }

    /** An estimate of its rows, from its files'. */
    public long estimatedRows() {
        return (long) pieces.stream().mapToDouble(Piece::estimatedRows).sum();
    }

    /**
     * Starts reading, in a task. Files are opened one at a time, as they are reached.
     *
     * @param memoryBytes what the reader should stay within
     * @param spillPaths new local paths, for what does not fit in that
     */
    public SplitReader open(int batchRows, long memoryBytes, Supplier<Path> spillPaths, Configuration hadoop) {
        return new SplitReader(request, pieces, batchRows, memoryBytes, spillPaths, hadoop);
    }
}
