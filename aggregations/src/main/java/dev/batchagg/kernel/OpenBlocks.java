package dev.batchagg.kernel;

import dev.batchagg.aggregate.Accumulator;
import dev.batchagg.column.Vector;
import dev.batchagg.group.CountingSort;
import dev.batchagg.group.GroupTable;
import dev.batchagg.wire.Encoder;
import dev.batchagg.wire.PieceSink;
import dev.batchagg.wire.VectorCodec;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** One unfinished {@link Block} for each partition. A group gets its partition and entry when it is first seen. */
final class OpenBlocks {
    private final BlockLayout layout;
    private final Router router;
    private final long keptBytes;
    private final VectorCodec codec = new VectorCodec();
    private final @Nullable Encoder[] blocks;
    private final int[] chunkCounts;
    private final int[] entryCounts;
    private final Scratch scratch = new Scratch();

    // Each group's entry, and its partition in the upper half, so that a row costs one cache line.
    private long[] places = new long[0];
    private int[] rowPartitions = new int[0];
    private int[] rowEntries = new int[0];
    private long[] orderedEntries = new long[0];
    private int groups;
    private long capacity;
    private long chunkBytes;
    private int largestBytes;

    /** Keeps up to {@code keptBytes} of buffers from one round of blocks to the next. */
    OpenBlocks(BlockLayout layout, Router router, long keptBytes) {
        this.keptBytes = keptBytes;
        this.layout = layout;
        this.router = router;
        blocks = new Encoder[router.partitions()];
        chunkCounts = new int[blocks.length];
        entryCounts = new int[blocks.length];
    }

    void addNewGroups(GroupTable table) {
        if (places.length < table.size()) {
            places = Arrays.copyOf(places, Math.max(table.size(), 2 * groups));
        }
        for (; groups < table.size(); groups++) {
            int partition = router.partition(table.hash(groups));

            places[groups] = (long) partition << Integer.SIZE | entryCounts[partition]++;
        }
    }

    /** Adds a chunk to the block of each partition that has any of these rows. */
    void addRows(int[] rowGroups, int rows, List<Vector> inputs, boolean folded) {
        if (rowPartitions.length < rows) {
            rowPartitions = new int[rows];
            rowEntries = new int[rows];
            orderedEntries = new long[rows];
        }
        for (int row = 0; row < rows; row++) {
            long place = places[rowGroups[row]];
            rowPartitions[row] = (int) (place >>> Integer.SIZE);
            rowEntries[row] = (int) place;
        }
        CountingSort order = new CountingSort(rowPartitions, rows, blocks.length);
        int[] ordered = order.rows();
        for (int i = 0; i < rows; i++) {
            orderedEntries[i] = rowEntries[ordered[i]];
        }

        int[] used = IntStream.range(0, blocks.length)
                .filter(partition -> order.count(partition) > 0)
                .toArray();
        for (int partition : used) {
            Encoder out = block(partition);
            capacity -= out.capacity();
            chunkBytes -= out.size();
            chunkCounts[partition]++;
            out.writeCount(order.count(partition));
            out.writeCount(folded ? 1 : 0);
            int mark = out.beginSection();
            out.writePacked(orderedEntries, order.start(partition), order.start(partition + 1));
            out.endSection(mark);
        }
        for (int input = 0; input < inputs.size(); input++) {
            addColumn(folded && !layout.isKept(input) ? null : inputs.get(input), order, used);
        }
        for (int partition : used) {
            capacity += block(partition).capacity();
            chunkBytes += block(partition).size();
            largestBytes = Math.max(largestBytes, block(partition).size());
        }
    }

    private void addColumn(@Nullable Vector values, CountingSort order, int[] used) {
        Vector ordered = values;
        if (values != null && used.length > 1) {
            ordered = scratch.like(values);
            ordered.appendRows(values, order.rows(), 0, order.rows().length);
        }
        for (int partition : used) {
            Encoder out = block(partition);
            int mark = out.beginSection();
            if (ordered != null) {
                codec.write(ordered, order.start(partition), order.start(partition + 1), out);
            }
            out.endSection(mark);
        }
    }

    private Encoder block(int partition) {
        Encoder out = blocks[partition];
        if (out == null) {
            out = new Encoder();
            out.beginSection();
            blocks[partition] = out;
            capacity += out.capacity();
        }
        return out;
    }

    /** Finishes and sends every block. The groups below {@code foldedGroups} have states. */
    void send(GroupTable table, long[] sizes, List<Accumulator> states, int foldedGroups, PieceSink sink) {
        int[] partitions = new int[groups];
        Arrays.setAll(partitions, group -> (int) (places[group] >>> Integer.SIZE));
        CountingSort order = new CountingSort(partitions, groups, blocks.length);
        for (int partition = 0; partition < blocks.length; partition++) {
            if (order.count(partition) == 0) {
                continue;
            }
            int[] members = Arrays.copyOfRange(order.rows(), order.start(partition), order.start(partition + 1));
            int found = Arrays.binarySearch(members, foldedGroups);
            int foldedEntries = found < 0 ? -found - 1 : found;
            Encoder out = block(partition);
            capacity -= out.capacity();
            out.endSection(Integer.BYTES);
            for (int count : new int[] {
                chunkCounts[partition],
                members.length,
                layout.keys.size(),
                states.size(),
                layout.inputs().size(),
                foldedEntries
            }) {
                out.writeCount(count);
            }
            writeEntries(table, sizes, members, out);
            for (Accumulator state : states) {
                int mark = out.beginSection();
                for (int entry = 0; entry < foldedEntries; entry++) {
                    state.encode(members[entry], out);
                }
                out.endSection(mark);
            }
            sink.accept(partition, out.toBytes());
            recycle(partition, out, keptBytes / blocks.length);
        }
        Arrays.fill(chunkCounts, 0);
        Arrays.fill(entryCounts, 0);
        groups = 0;
        chunkBytes = 0;
        largestBytes = 0;
    }

    private void recycle(int partition, Encoder out, long mostBytes) {
        blocks[partition] = null;
        if (out.capacity() <= mostBytes) {
            out.clear();
            out.beginSection();
            blocks[partition] = out;
            capacity += out.capacity();
        }
    }

    private void writeEntries(GroupTable table, long[] sizes, int[] members, Encoder out) {
        for (Vector key : table.keys(members, 0, members.length)) {
            int mark = out.beginSection();
            codec.write(key, 0, members.length, out);
            out.endSection(mark);
        }
        long[] entrySizes = new long[members.length];
        for (int entry = 0; entry < members.length; entry++) {
            entrySizes[entry] = sizes[members[entry]];
        }
        int mark = out.beginSection();
        out.writePacked(entrySizes, 0, members.length);
        out.endSection(mark);
    }

    /** The rows' bytes in the fullest block. */
    int largestBytes() {
        return largestBytes;
    }

    long chunkBytes() {
        return chunkBytes;
    }

    long bytes() {
        return capacity + 12L * groups + 16L * rowEntries.length + scratch.bytes();
    }
}
