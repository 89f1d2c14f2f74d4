package dev.batchagg.kernel;

import dev.batchagg.column.Vector;
import dev.batchagg.group.GroupTable;
import dev.batchagg.memory.Workspace;
import dev.batchagg.wire.PieceSink;
import dev.batchagg.wire.VectorCodec;
import java.util.List;
import java.util.function.ObjIntConsumer;

/** Divides a partition's blocks again: each of a few large groups into blocks of its own, and the rest by hash. */
final class Divider implements AutoCloseable {
    private final BlockLayout layout;
    private final Router router;
    private final ObjIntConsumer<Block> large;
    private final BlockBuilder builder;
    private final VectorCodec codec = new VectorCodec();

    /**
     * Takes a quarter of the workspace's memory.
     *
     * @param rest takes the blocks of the router's shared partitions
     * @param large takes blocks of one entry, with the position of its hash among the router's
     */
    Divider(BlockLayout layout, Router router, Workspace workspace, PieceSink rest, ObjIntConsumer<Block> large) {
        this.layout = layout;
        this.router = router;
        this.large = large;
        builder = new BlockBuilder(layout, router, workspace, workspace.memoryBytes() / 4, (partition, piece) -> {
            if (partition < router.shared()) {
                rest.accept(partition, piece);
            } else {
                large.accept(new Block(piece), partition - router.shared());
            }
        });
    }

    void add(Block block) {
        List<Vector> keys = block.keys(layout.keys, codec);
        int alone = block.entries == 1 ? router.partition(hash(keys)) - router.shared() : -1;
        if (alone >= 0) {
            large.accept(block, alone);
        } else {
            builder.add(block, keys);
        }
    }

    private long hash(List<Vector> keys) {
        GroupTable table = new GroupTable(layout.keys);
        table.assign(keys, 1, new int[1]);
        return table.hash(0);
    }

    void finish() {
        builder.send();
    }

    @Override
    public void close() {
        builder.close();
    }
}
