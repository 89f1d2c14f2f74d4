package dev.batchagg.stage.arrange;

import static java.util.Objects.requireNonNull;

import dev.batchagg.column.Batch;
import dev.batchagg.column.BatchSource;
import dev.batchagg.column.BytesVector;
import dev.batchagg.column.TextLimit;
import dev.batchagg.column.Vector;
import dev.batchagg.memory.SpillFile;
import dev.batchagg.memory.Workspace;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An external merge sort. A {@link Limit} is applied to each run before it is spilled, so a top N writes little to
 * disk, and rows that cannot be among it are not even copied.
 */
final class ExternalSort implements BatchSource {
    /** The most runs that are merged at once. */
    private static final int FAN_IN = 32;

    /** The source or a writer needs the rest of the task's memory. */
    private static final int MEMORY_SHARE = 3;

    /** Keeps each array of a run well within the range of an int. */
    private static final long MAX_RUN_BYTES = 512 << 20;

    /** A run has at least this many pieces, so that a lack of memory cannot make a run of each batch. */
    private static final int MIN_RUN_PIECES = 8;

    /** A top N is pruned when it has this many rows more than twice those that it keeps. */
    private static final int PRUNE_ROWS = 1 << 14;

    private final Workspace workspace;
    private final Workspace.Reservation reservation;
    private final SortKeys encoder;
    private final Limit limit;
    private final Cutoffs cutoffs;
    private final Pieces pieces = new Pieces();
    private final Deque<Integer> runs = new ArrayDeque<>();

    private @Nullable BatchSource source;
    private @Nullable BatchSource sorted;
    private @Nullable SpillFile spill;
    private BatchBuffer buffer = new BatchBuffer();
    private List<Vector> shape = List.of();
    private int batchRows = Integer.MAX_VALUE;
    private int runsMade;
    private long largestPiece = 1;

    /** Orders the rows by the limit's columns, and then as given. */
    ExternalSort(BatchSource source, RowOrder order, Limit limit, Workspace workspace) {
        this.source = source;
        this.limit = limit;
        this.workspace = workspace;
        cutoffs = new Cutoffs(order, limit, Pieces.bytes(workspace));
        encoder = new SortKeys(limit.per().then(order));
        reservation = workspace.reserve();
    }

    static BytesVector keys(Batch keyed) {
        return (BytesVector) keyed.column(keyed.columns().size() - 1);
    }

    @Override
    public @Nullable Batch next() {
        if (sorted == null) {
            try (BatchSource input = requireNonNull(source)) {
                source = null;
                for (Batch batch = input.next(); batch != null; batch = input.next()) {
                    add(cutoffs.screen(batch));
                }
            }
            sorted = runs.isEmpty() ? sortBuffer() : Pieces.cutText(mergeAll(), workspace);
        }
        Batch keyed = sorted.next();
        return keyed == null
                ? null
                : new Batch(keyed.columns().subList(0, keyed.columns().size() - 1), keyed.rows());
    }

    private void add(Batch batch) {
        if (batch.rows() == 0) {
            return;
        }
        if (buffer.rows() + batch.rows() > KeySort.MAX_ROWS) {
            spillBuffer();
        }
        BytesVector keys = encoder.of(batch);
        List<Vector> columns = new ArrayList<>(batch.columns());
        columns.add(keys);
        Batch keyed = new Batch(columns, batch.rows());
        int[] contenders = cutoffs.contenders(batch, keys);
        if (contenders == null) {
            buffer.append(keyed, 0, batch.rows());
        } else {
            buffer.append(keyed, contenders, 0, contenders.length);
        }

        long bytes = buffer.batch().bytes() + (long) KeySort.BYTES_PER_ROW * buffer.rows();
        boolean refused =
                !reservation.resize(bytes + cutoffs.bytes()) && bytes > MIN_RUN_PIECES * Pieces.bytes(workspace);
        if (refused
                || bytes > Math.min(MAX_RUN_BYTES, workspace.memoryBytes() / MEMORY_SHARE)
                || cutoffs.wouldHalve(buffer.rows() - PRUNE_ROWS)) {
            spillBuffer();
        }
    }

    private BatchSource sortBuffer() {
        Batch all = buffer.batch();
        if (all.rows() == 0) {
            return new GatheredRows(all, new int[0], 1, 0);
        }
        int[] order = KeySort.order(keys(all));
        cutoffs.learn(all, keys(all), order);

        shape = emptyCopies(all.columns());
        int rows = Pieces.rows(workspace, all);
        batchRows = Math.min(batchRows, rows);
        return limit.apply(new GatheredRows(all, order, rows, Pieces.bytes(workspace)));
    }

    private void spillBuffer() {
        if (buffer.rows() > 0) {
            writeRun(sortBuffer());
        }
        buffer = new BatchBuffer();
        reservation.resize(0);
    }

    private void writeRun(BatchSource run) {
        if (spill == null) {
            spill = new SpillFile(workspace);
        }
        BatchSource cut = TextLimit.cut(run, Pieces.bytes(workspace));
        for (Batch batch = cut.next(); batch != null; batch = cut.next()) {
            byte[] piece = pieces.encode(batch);
            largestPiece = Math.max(largestPiece, Math.max(piece.length, batch.textBytes(0, batch.rows())));
            spill.append(runsMade, piece);
        }
        runs.add(runsMade++);
    }

    private BatchSource mergeAll() {
        spillBuffer();
        // Each run's piece is held decoded, and again among the merged rows. One long row can make it large.
        long runBytes = 2 * largestPiece;
        int fanIn = (int) Math.max(2, Math.min(FAN_IN, workspace.memoryBytes() / MEMORY_SHARE / runBytes));
        reservation.resize(Math.min(fanIn, runs.size()) * runBytes);
        while (runs.size() > fanIn) {
            writeRun(merge(Math.min(fanIn, runs.size() - fanIn + 1)));
        }
        return merge(runs.size());
    }

    private BatchSource merge(int count) {
        List<BatchSource> inputs = new ArrayList<>();
        for (int i = 0; i < count; i++) {
            inputs.add(Pieces.decode(requireNonNull(spill).pieces(runs.remove()).iterator(), emptyCopies(shape)));
        }
        return limit.apply(new MergedRuns(inputs, batchRows));
    }

    private static List<Vector> emptyCopies(List<Vector> columns) {
        return columns.stream().map(Vector::emptyCopy).toList();
    }

    @Override
    public void close() {
        reservation.close();
        if (source != null) {
            source.close();
        }
        if (spill != null) {
            spill.close();
        }
    }
}
