package dev.batchagg.kernel;

import dev.batchagg.aggregate.Accumulator;
import dev.batchagg.column.Batch;
import dev.batchagg.column.Vector;
import dev.batchagg.wire.VectorCodec;
import java.util.ArrayList;
import java.util.List;

/** Folds the rows of chunks into one state. */
final class ChunkFolder {
    private final List<Integer> inputs;
    private final List<Vector> columns = new ArrayList<>();
    private final VectorCodec codec;

    ChunkFolder(BlockLayout layout, BlockLayout.State state, VectorCodec codec) {
        this.codec = codec;
        inputs = state.inputs();
        inputs.forEach(input -> columns.add(Vector.of(layout.inputs().get(input))));
    }

    void fold(Block block, Block.Chunk chunk, int[] groups, Accumulator accumulator) {
        for (int i = 0; i < columns.size(); i++) {
            columns.get(i).clear();
            block.readInput(chunk, inputs.get(i), codec, columns.get(i));
        }
        accumulator.add(groups, new Batch(columns, chunk.rows));
    }
}
