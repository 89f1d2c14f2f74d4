package dev.batchagg.sql.exec;

import dev.batchagg.catalyst.SparkRows;
import dev.batchagg.cluster.PieceStore;
import dev.batchagg.cluster.spark.Pipelines;
import dev.batchagg.cluster.spark.SparkWorkspace;
import dev.batchagg.column.Batch;
import dev.batchagg.kernel.Grouping;
import dev.batchagg.kernel.Reducer;
import dev.batchagg.memory.Workspace;
import dev.batchagg.stage.reduce.ReducePart;
import java.util.List;
import java.util.Map;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.types.DataType;
import org.jspecify.annotations.Nullable;
import scala.Product2;
import scala.collection.Iterator;

/** Sorts a task's blocks by their parts, and finishes one part after another. A group that is too large is divided on disk. */
record ReduceSide(Grouping grouping, KernelJob job, List<DataType> types, OperatorMetrics metrics)
        implements Pipelines.Step<Product2<Integer, byte[]>, InternalRow> {

    @Override
    public Pipelines.Output<InternalRow> start(Iterator<Product2<Integer, byte[]>> pieces, SparkWorkspace workspace) {
        return new Groups(pieces, workspace);
    }

    private final class Groups implements Pipelines.Output<InternalRow> {
        private final SparkWorkspace workspace;
        private final Iterator<Product2<Integer, byte[]>> pieces;
        private final Workspace.Reservation memory;
        private final PieceStore store;
        private final Reducer reducer;
        private final SparkRows rows = new SparkRows(types, job.overflows());
        private boolean isStored;
        private int batchRows;
        private int row;
        private long heldBytes;

        Groups(Iterator<Product2<Integer, byte[]>> pieces, SparkWorkspace workspace) {
            this.pieces = pieces;
            this.workspace = workspace;
            memory = workspace.reserve();
            store = new PieceStore(this::hold, workspace);
            reducer = new Reducer(grouping, workspace);
        }

        private boolean hold(long bytes) {
            boolean fits = heldBytes + bytes <= workspace.memoryBytes() / 4 && memory.resize(heldBytes + bytes);
            heldBytes += fits ? bytes : 0;
            return fits;
        }

        private void storePieces() {
            while (pieces.hasNext()) {
                Product2<Integer, byte[]> piece = pieces.next();
                store.accept(piece._1(), piece._2());
            }
            isStored = true;
            List<Integer> parts = store.partitions();
            if (parts.isEmpty() && job.keys() == 0) {
                reducer.addEmptyGroup();
            }
            for (ReducePart.Pass pass : ReducePart.passes(grouping, parts, store::bytes, part -> Map.of())) {
                reducer.add(pass.from(), () -> store.read(pass.from(), pass.to()), pass.answers());
            }
        }

        @Override
        public @Nullable InternalRow next() {
            while (row == batchRows) {
                if (!advance()) {
                    return null;
                }
            }
            metrics.outputRows().add(1);
            return rows.row(row++);
        }

        private boolean advance() {
            if (!isStored) {
                storePieces();
            }
            long start = System.nanoTime();
            // Lets go of a large batch before the next is made.
            rows.finish();
            batchRows = 0;
            row = 0;
            Batch all = reducer.next();
            if (all != null) {
                batchRows = all.rows();
                rows.start(new Batch(job.picked().stream().map(all::column).toList(), batchRows));
            }
            metrics.reduceTime().add(System.nanoTime() - start);
            return all != null;
        }

        @Override
        public void close() {
            try (store;
                    memory;
                    reducer) {
                metrics.spilledBytes().add(workspace.spilledBytes());
            }
        }
    }
}
