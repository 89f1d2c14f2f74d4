package dev.batchagg.engine;

import dev.batchagg.cluster.Cluster;
import dev.batchagg.cluster.ShuffleTask;
import dev.batchagg.cluster.TaskScope;
import dev.batchagg.column.Batch;
import dev.batchagg.column.BatchSource;
import dev.batchagg.column.ColumnType;
import dev.batchagg.column.Vector;
import dev.batchagg.kernel.Grouping;
import dev.batchagg.wire.Decoder;
import dev.batchagg.wire.Encoder;
import dev.batchagg.wire.PieceSink;
import dev.batchagg.wire.VectorCodec;
import java.io.IOException;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Finishes a small result in many tasks, and brings its rows together so that they make one file. */
final class Gathering {
    private Gathering() {}

    static Grouped.Reduced gather(
            Cluster cluster, Cluster.Shuffle<?> input, Cluster.Shared<Grouping> grouping, List<ResultPart> parts) {
        Cluster.Shuffle<Long> rows = cluster.shuffle(
                new Cluster.Stage("Aggregating", input),
                parts.stream().map(Send::new).toList(),
                1);
        return new Grouped.Reduced(rows, List.of(new Receive(grouping)));
    }

    private record Send(ResultPart part) implements ShuffleTask<Long> {
        @Override
        public Steps<Long> start(TaskScope scope) throws IOException {
            BatchSource source = part.open(scope);
            VectorCodec codec = new VectorCodec();
            return new Steps<>() {
                private long rows;

                @Override
                public boolean step(PieceSink sink) {
                    Batch batch = source.next();
                    if (batch != null) {
                        Encoder out = new Encoder();
                        out.writeCount(batch.rows());
                        batch.columns().forEach(column -> codec.write(column, 0, batch.rows(), out));
                        sink.accept(0, out.toBytes());
                        rows += batch.rows();
                    }
                    return batch != null;
                }

                @Override
                public Long report() {
                    return rows;
                }

                @Override
                public void close() {
                    source.close();
                }
            };
        }
    }

    private record Receive(Cluster.Shared<Grouping> grouping) implements ResultPart {
        /** Many columns are written faster in one batch than in several. */
        private static final int BYTES_FOR_EACH_BATCH = 8 << 20;

        @Override
        public BatchSource open(TaskScope scope) {
            List<ColumnType> types = grouping.get().plan().resultTypes();
            Iterator<byte[]> pieces = scope.read(0);
            VectorCodec codec = new VectorCodec();
            return new BatchSource() {
                @Override
                public @Nullable Batch next() {
                    List<Vector> columns = types.stream().map(Vector::of).toList();
                    int rows = 0;
                    for (long bytes = 0; bytes < BYTES_FOR_EACH_BATCH && pieces.hasNext(); ) {
                        byte[] piece = pieces.next();
                        Decoder in = new Decoder(piece);
                        int count = in.readSize();
                        columns.forEach(column -> codec.read(in, count, column));
                        rows += count;
                        bytes += piece.length;
                    }
                    return rows == 0 ? null : new Batch(columns, rows);
                }

                @Override
                public void close() {}
            };
        }
    }
}
