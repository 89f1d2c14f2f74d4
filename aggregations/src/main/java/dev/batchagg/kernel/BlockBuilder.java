package dev.batchagg.kernel;

import dev.batchagg.aggregate.Accumulator;
import dev.batchagg.column.Batch;
import dev.batchagg.column.TextLimit;
import dev.batchagg.column.Vector;
import dev.batchagg.group.GroupRuns;
import dev.batchagg.group.GroupTable;
import dev.batchagg.memory.Workspace;
import dev.batchagg.wire.PieceSink;
import dev.batchagg.wire.VectorCodec;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.ObjIntConsumer;
import org.jspecify.annotations.Nullable;

/** Turns rows, or other blocks, into blocks for partitions. It sends what it holds whenever memory runs short. */
final class BlockBuilder implements AutoCloseable {
    /** Keeps a block small beside the memory of the task that reads it. */
    private static final long LARGEST_BLOCK_BYTES = 8 << 20;
    /** Keeps every array within an int's reach. */
    private static final long LARGEST_BUDGET = 1 << 30;

    /** Rows are sent once there are this many bytes, if they outweigh their keys, so that the buffers stay warm. */
    private static final long LEAST_ROUND_BYTES = 4 << 20;

    private final BlockLayout layout;
    private final Workspace workspace;
    private final long budget;

    private final PieceSink sink;
    private final Workspace.Reservation memory;
    private final GroupTable table;
    private final OpenBlocks blocks;
    private final RowBuffer waiting;
    private final FoldPolicy policy;
    private final KeyReuse reuse;
    private final GroupCensus census = new GroupCensus();
    private final VectorCodec codec = new VectorCodec();
    private final List<Accumulator> states = new ArrayList<>();
    private int[] rowGroups = new int[0];
    private long[] sizes = new long[0];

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

        memory = workspace.reserve();
        table = new GroupTable(layout.keys);
        reuse = new KeyReuse(table, router.partitions());
        blocks = new OpenBlocks(layout, router, budget / 8, Math.min(LARGEST_BLOCK_BYTES, budget / 8));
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
        TextLimit limit = new TextLimit(batch, Math.min(LARGEST_BLOCK_BYTES, budget / 8));
        for (int from = 0, to; from < batch.rows(); from = to) {
            to = limit.end(from, batch.rows());
            addRows(batch.slice(from, to));
        }
    }

    private void addRows(Batch batch) {
        int[] groups = rowGroups(batch.rows());
        int known = table.size();
        if (reuse.looksKeysUp()) {
            table.assign(batch.columns(), batch.rows(), groups);
        } else {
            table.append(batch.columns(), batch.rows(), groups);
        }
        placeNewGroups();
        countRows(groups, batch.rows());
        reuse.add(groups, batch.rows(), known);
        addUnfolded(
                groups,
                batch.rows(),
                batch.columns().subList(layout.keys.size(), batch.columns().size()));
        checkMemory();
    }

    private void countRows(int[] groups, int rows) {
        long[] groupSizes = sizes;
        if (GroupRuns.areLong(groups, rows)) {
            for (int from = 0, to; from < rows; from = to) {
                to = GroupRuns.end(groups, from, rows);
                groupSizes[groups[from]] += to - from;
            }
            return;
        }
        for (int row = 0; row < rows; row++) {
            groupSizes[groups[row]]++;
        }
    }

    /** Adds a block under these keys, one for each of its entries. */
    void add(Block block, List<Vector> keys) {
        add(block, keys, null);
    }

    /** The same for some of its entries, which are in order, or for all if they are null. */
    void add(Block block, List<Vector> keys, int @Nullable [] entries) {
        EntryRuns run = new EntryRuns(block, keys, entries, layout, codec, budget / 3);
        while (run.advance()) {
            addRun(run);
            checkMemory();
        }
    }

    private void addRun(EntryRuns run) {
        Batch keys = run.keys();
        int[] entryGroups = new int[keys.rows()];
        int known = table.size();
        table.assign(keys.columns(), keys.rows(), entryGroups);
        placeNewGroups();
        reuse.add(run.addSizes(entryGroups, sizes), known);
        if (run.folded() > 0) {
            foldedGroups = Math.max(
                    foldedGroups,
                    Arrays.stream(entryGroups, 0, run.folded()).max().orElseThrow() + 1);
            forEachState((state, index) -> run.mergeStates(index, entryGroups, state));
        }
        run.forEachChunk(entryGroups, (groups, count, inputs, folded) -> {
            if (folded) {
                waiting.addFolded(groups, count, inputs);
            } else {
                addUnfolded(groups, count, inputs);
            }
            // Each partition's rows take a copy of a chunk's dictionary, so one block can become many times its size.
            if (blocks.chunkBytes() > budget / 2) {
                send();
                table.assign(keys.columns(), keys.rows(), entryGroups);
                placeNewGroups();
            }
        });
    }

    private int[] rowGroups(int count) {
        if (rowGroups.length < count) {
            rowGroups = new int[count];
        }
        return rowGroups;
    }

    private void placeNewGroups() {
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
        return Math.max(table.bytes(), blocks.keyText())
                + stateBytes
                + blocks.bytes()
                + waiting.bytes()
                + 8L * table.size();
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
        int groups = table.size();
        long states = policy.foldsLate(groups, unfolded) ? groups * layout.allStatesBytes() : stateBytes;
        long entryBytes = states + (long) groups * KeyReuse.ENTRY_BYTES;
        return blocks.largestBytes() > Math.min(LARGEST_BLOCK_BYTES, budget / 4)
                || blocks.chunkBytes() > Math.max(LEAST_ROUND_BYTES, 4 * entryBytes)
                || (reuse.isStillGrowing() && policy.sendsStates(groups, reuse.rows(), stateBytes))
                || reuse.isTableIdle();
    }

    /** Sends all that it holds. */
    void send() {
        waiting.endRound();
        boolean foldsLate = policy.foldsLate(table.size(), unfolded);
        blocks.send(table, sizes, states, foldedGroups, foldsLate ? this::foldAndSend : sink);
        census.add(table, sizes, reuse.rows());
        policy.restart(table.size(), reuse.rows());
        reuse.endRound();
        Arrays.fill(sizes, 0, table.size(), 0);
        table.clear(budget / 8);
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
