package dev.batchagg.kernel;

import dev.batchagg.aggregate.Accumulator;
import dev.batchagg.column.Batch;
import dev.batchagg.column.Vector;
import dev.batchagg.group.GroupTable;
import dev.batchagg.memory.Workspace;
import dev.batchagg.wire.PieceSink;
import dev.batchagg.wire.VectorCodec;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.ObjIntConsumer;

/** Turns rows, or other blocks, into blocks for partitions. It sends what it holds whenever memory runs short. */
final class BlockBuilder implements AutoCloseable {
    /** Keeps a block small beside the memory of the task that reads it. */
    private static final long LARGEST_BLOCK_BYTES = 8 << 20;
    /** Keeps every array within an int's reach. */
    private static final long LARGEST_BUDGET = 1 << 30;
    /** A table of keys that hardly repeat is emptied at this size, while it still fits the cache. */
    private static final int MOST_UNIQUE_GROUPS = 1 << 15;
    /** With many partitions it takes more, for each block to be worth its header. */
    private static final int LEAST_BLOCK_ENTRIES = 256;

    /** Rows are sent once there are this many bytes, if they outweigh their keys, so that the buffers stay warm. */
    private static final long LEAST_ROUND_BYTES = 16 << 20;
    /** The work of sending a key again, in bytes of rows. */
    private static final int ENTRY_BYTES = 128;

    private final BlockLayout layout;
    private final Workspace workspace;
    private final long budget;
    private final int mostUniqueGroups;
    private final PieceSink sink;
    private final Workspace.Reservation memory;
    private final GroupTable table;
    private final OpenBlocks blocks;
    private final RowBuffer waiting;
    private final FoldPolicy policy;
    private final GroupCensus census = new GroupCensus();
    private final VectorCodec codec = new VectorCodec();
    private final List<Accumulator> states = new ArrayList<>();
    private int[] rowGroups = new int[0];
    private long[] sizes = new long[0];
    private long rows;
    private long unfolded;
    private int foldedGroups;
    private long stateBytes;

    BlockBuilder(BlockLayout layout, Router router, Workspace workspace, long memoryBytes, PieceSink sink) {
        this(layout, router, workspace, memoryBytes, FoldPolicy.whileCached(layout, memoryBytes / 2), sink);
    }

    private BlockBuilder(
            BlockLayout layout,
            Router router,
            Workspace workspace,
            long memoryBytes,
            FoldPolicy policy,
            PieceSink sink) {
        this.layout = layout;
        this.workspace = workspace;
        this.policy = policy;
        this.sink = sink;
        budget = Math.min(LARGEST_BUDGET, memoryBytes);
        mostUniqueGroups = Math.max(MOST_UNIQUE_GROUPS, LEAST_BLOCK_ENTRIES * router.partitions());
        memory = workspace.reserve();
        table = new GroupTable(layout.keys);
        blocks = new OpenBlocks(layout, router, budget / 8);
        waiting = new RowBuffer(layout, blocks, router.partitions(), budget * 2 / 5);

        newStates();
    }

    private void newStates() {
        states.clear();
        layout.states.forEach(state -> states.add(state.fold().newState()));
        foldedGroups = 0;
        stateBytes = 0;
    }

    /** Adds rows of the keys and then the inputs. */
    void add(Batch batch) {
        int[] groups = rowGroups(batch.rows());
        assign(batch.columns(), batch.rows(), groups);
        long[] groupSizes = sizes;
        for (int row = 0; row < batch.rows(); row++) {
            groupSizes[groups[row]]++;
        }
        rows += batch.rows();
        addUnfolded(
                groups,
                batch.rows(),
                batch.columns().subList(layout.keys.size(), batch.columns().size()));
        checkMemory();
    }

    /** Adds a block under these keys, one for each of its entries. */
    void add(Block block, List<Vector> keys) {
        int[] entryGroups = new int[block.entries];
        assign(keys, block.entries, entryGroups);
        rows += block.addSizes(entryGroups, sizes);
        if (block.foldedEntries > 0) {
            foldedGroups = Math.max(
                    foldedGroups,
                    Arrays.stream(entryGroups, 0, block.foldedEntries).max().orElseThrow() + 1);
            forEachState((state, index) -> block.mergeStates(index, entryGroups, state));
        }
        List<Vector> inputs = block.chunks.isEmpty()
                ? List.of()
                : layout.inputs().stream().map(Vector::of).toList();
        for (Block.Chunk chunk : block.chunks) {
            int[] groups = rowGroups(chunk.rows);
            block.readGroups(chunk, entryGroups, groups, 0);
            for (int input = 0; input < inputs.size(); input++) {
                inputs.get(input).clear();
                if (!chunk.folded || layout.isKept(input)) {
                    block.readInput(chunk, input, codec, inputs.get(input));
                }
            }
            if (chunk.folded) {
                waiting.addFolded(groups, chunk.rows, inputs);
            } else {
                addUnfolded(groups, chunk.rows, inputs);
            }
        }
        checkMemory();
    }

    private int[] rowGroups(int count) {
        if (rowGroups.length < count) {
            rowGroups = new int[count];
        }
        return rowGroups;
    }

    private void assign(List<Vector> keys, int count, int[] groups) {
        table.assign(keys, count, groups);
        blocks.addNewGroups(table);
        if (sizes.length < table.size()) {
            sizes = Arrays.copyOf(sizes, Math.max(table.size(), 2 * sizes.length));
        }
    }

    private void addUnfolded(int[] groups, int count, List<Vector> inputs) {
        if (!policy.folds(table.size(), stateBytes)) {
            unfolded += count;
            waiting.addUnfolded(groups, count, inputs);
            return;
        }
        foldedGroups = table.size();
        forEachState(
                (state, index) -> state.add(groups, layout.states.get(index).pick(inputs, count)));
        waiting.addFolded(groups, count, inputs);
    }

    private void forEachState(ObjIntConsumer<Accumulator> action) {
        stateBytes = 0;
        for (int index = 0; index < states.size(); index++) {
            Accumulator state = states.get(index);
            state.grow(foldedGroups);
            action.accept(state, index);
            stateBytes += state.bytes();
        }
    }

    private long bytes() {
        return table.bytes() + stateBytes + blocks.bytes() + waiting.bytes() + 8L * table.size();
    }

    private void checkMemory() {
        long bytes = bytes();
        // Sending next to nothing frees nothing, so a refusal counts only above a floor.
        boolean refused = !memory.resize(bytes) && bytes > budget / 2;
        if (refused || bytes > budget || isWorthSending()) {
            send();
        }
    }

    private boolean isWorthSending() {
        long entryBytes = stateBytes + (long) table.size() * ENTRY_BYTES;
        return blocks.largestBytes() > LARGEST_BLOCK_BYTES
                || blocks.chunkBytes() > Math.max(LEAST_ROUND_BYTES, 4 * entryBytes)
                || policy.sendsStates(table.size(), rows, stateBytes)
                || keysHardlyRepeat();
    }

    /** Long keys must repeat less than short ones, since each is then sent with every row. */
    private boolean keysHardlyRepeat() {
        int groups = table.size();
        return groups > mostUniqueGroups && rows - groups < groups / (table.bytes() / groups > ENTRY_BYTES ? 64 : 16);
    }

    /** Sends all that it holds. */
    void send() {
        waiting.flush();
        boolean foldsLate = policy.foldsLate(table.size(), unfolded);
        blocks.send(table, sizes, states, foldedGroups, foldsLate ? this::foldAndSend : sink);
        census.add(table, sizes, rows);
        policy.restart(!keysHardlyRepeat());
        Arrays.fill(sizes, 0, table.size(), 0);
        table.clear(budget / 8);
        rows = 0;
        unfolded = 0;
        newStates();
        memory.resize(bytes());
    }

    /** The states of one partition fit the cache where those of all did not. */
    private void foldAndSend(int partition, byte[] piece) {
        FoldPolicy always = FoldPolicy.whileMemoryLasts(layout, budget / 4);
        try (BlockBuilder folder = new BlockBuilder(
                layout,
                new Router(1, 0, List.of()),
                workspace,
                budget / 2,
                always,
                (only, folded) -> sink.accept(partition, folded))) {
            Block block = new Block(piece);
            folder.add(block, block.keys(layout.keys, codec));
            folder.send();
        }
    }

    /** Of the groups that were sent. */
    GroupCensus census() {
        return census;
    }

    @Override
    public void close() {
        memory.close();
    }
}
