package dev.batchagg.sql.exec;

import dev.batchagg.cluster.spark.Pipelines;
import dev.batchagg.cluster.spark.SparkWorkspace;
import dev.batchagg.column.Batch;
import dev.batchagg.column.DoubleVector;
import dev.batchagg.column.Vector;
import dev.batchagg.kernel.Grouping;
import dev.batchagg.kernel.Mapper;
import java.util.ArrayDeque;
import java.util.Queue;
import org.jspecify.annotations.Nullable;
import scala.Product2;
import scala.Tuple2;
import scala.collection.Iterator;

/** Turns batches into blocks, each under the number of its part. */
record MapSide(Grouping grouping, OperatorMetrics metrics) implements Pipelines.Step<Batch, Product2<Integer, byte[]>> {
    @Override
    public Pipelines.Output<Product2<Integer, byte[]>> start(Iterator<Batch> batches, SparkWorkspace workspace) {
        Queue<Product2<Integer, byte[]>> ready = new ArrayDeque<>();
        Mapper mapper = new Mapper(grouping, workspace, workspace.memoryBytes() / 2, (part, piece) -> {
            ready.add(new Tuple2<>(part, piece));
            workspace.noteSent(piece.length);
            metrics.stateBytes().add(piece.length);
        });
        return new Pipelines.Output<>() {
            private boolean ended;

            @Override
            public @Nullable Product2<Integer, byte[]> next() {
                long start = System.nanoTime();
                while (ready.isEmpty() && !ended) {
                    ended = !batches.hasNext();
                    if (ended) {
                        mapper.finish();
                    } else {
                        add(batches.next(), mapper);
                    }
                }
                metrics.mapTime().add(System.nanoTime() - start);
                return ready.poll();
            }

            @Override
            public void close() {
                mapper.close();
            }
        };
    }

    private void add(Batch batch, Mapper mapper) {
        for (Vector column : batch.columns()) {
            if (column instanceof DoubleVector doubles) {
                doubles.canonicalize();
            }
        }
        metrics.inputRows().add(batch.rows());
        mapper.add(batch);
    }
}
