package dev.batchagg.kernel;

import dev.batchagg.aggregate.Accumulator;
import dev.batchagg.column.Vector;
import dev.batchagg.group.CountingSort;
import dev.batchagg.group.GroupTable;
import dev.batchagg.wire.Encoder;
import dev.batchagg.wire.PieceSink;
import dev.batchagg.wire.VectorCodec;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The unfinished {@link Block}s. A group gets its block and entry when it is first seen. A partition has one block,
 * and a further one whenever the keys fill the last.
 */
final class OpenBlocks {
    /** With short keys and a few states, a block of this many entries takes a few megabytes. */
    private static final int MOST_ENTRIES = 1 << 16;

    private final BlockLayout layout;
    private final Router router;
    private final long keptBytes;
    private final long mostKeyText;
    private final VectorCodec codec = new VectorCodec();
    private final Scratch scratch = new Scratch();

    // Each partition's first block, and then the further ones.
    private final List<Open> blocks = new ArrayList<>();
    private final Open[] filling;

    // Each group's entry, and its block in the upper half, so that a row costs one cache line.
    private long[] places = new long[0];
    private int[] rowBlocks = new int[0];
    private int[] rowEntries = new int[0];
    private int groups;
    private long capacity;
    private long chunkBytes;
    private int largestBytes;
    private long keyText;
    private long tableText;

    private final class Open {
        final int number = blocks.size();
        final int partition;

        @Nullable
        Encoder buffer;

        int chunks;
        int entries;
        long text;

        Open(int partition) {
            this.partition = partition;
        }

        Encoder out() {
            if (buffer == null) {
                buffer = new Encoder();
                buffer.beginSection();
                capacity += buffer.capacity();
            }
            return buffer;
        }
    }

    /** Keeps up to {@code keptBytes} of buffers from one round of blocks to the next. */
    OpenBlocks(BlockLayout layout, Router router, long keptBytes, long mostKeyText) {
        this.keptBytes = keptBytes;
        this.layout = layout;
        this.router = router;
        this.mostKeyText = mostKeyText;
        filling = new Open[router.partitions()];
        for (int partition = 0; partition < filling.length; partition++) {
            open(partition);
        }
    }

    private Open open(int partition) {
        filling[partition] = new Open(partition);
        blocks.add(filling[partition]);
        return filling[partition];
    }

    void addNewGroups(GroupTable table) {
        if (places.length < table.size()) {
            places = Arrays.copyOf(places, Math.max(table.size(), 2 * groups));
        }
        tableText = table.textBytes();
        int first = groups;
        int[] lengths = tableText == 0 ? null : table.textLengths(first);
        for (; groups < table.size(); groups++) {
            Open block = filling[router.partition(table.hash(groups))];
            if (block.entries == MOST_ENTRIES || Math.min(block.text, tableText) > mostKeyText) {
                block = open(block.partition);
            }
            if (lengths != null) {
                block.text += lengths[groups - first];
                keyText += lengths[groups - first];
            }
            places[groups] = (long) block.number << Integer.SIZE | block.entries++;
        }
    }

    /** Adds a chunk to each block that has any of these rows. */
    void addRows(int[] rowGroups, int rows, List<Vector> inputs, boolean folded) {
        if (rowBlocks.length < rows) {
            rowBlocks = new int[rows];
            rowEntries = new int[rows];
        }
        for (int row = 0; row < rows; row++) {
            long place = places[rowGroups[row]];
            rowBlocks[row] = (int) (place >>> Integer.SIZE);
            rowEntries[row] = (int) place;
        }
        CountingSort order = new CountingSort(rowBlocks, rows, blocks.size());
        int[] ordered = order.rows();
        int[] used = IntStream.range(0, blocks.size())
                .filter(block -> order.count(block) > 0)
                .toArray();
        for (int block : used) {
            Encoder out = blocks.get(block).out();
            capacity -= out.capacity();
            chunkBytes -= out.size();
            blocks.get(block).chunks++;
            out.writeCount(order.count(block));
            out.writeCount(folded ? 1 : 0);
            int mark = out.beginSection();
            // A row's entry is below the block's number of them, so the width is known without a look at the rows.
            out.writePacked(
                    rowEntries, ordered, order.start(block), order.start(block + 1), blocks.get(block).entries - 1);
            out.endSection(mark);
        }
        for (int input = 0; input < inputs.size(); input++) {
            addColumn(folded && !layout.isKept(input) ? null : inputs.get(input), order, used);
        }
        for (int block : used) {
            capacity += blocks.get(block).out().capacity();
            chunkBytes += blocks.get(block).out().size();
            largestBytes = Math.max(largestBytes, blocks.get(block).out().size());
        }
    }

    private void addColumn(@Nullable Vector values, CountingSort order, int[] used) {
        Vector ordered = values;
        if (values != null && used.length > 1) {
            ordered = scratch.like(values);
            ordered.appendRows(values, order.rows(), 0, order.rows().length);
        }
        for (int block : used) {
            Encoder out = blocks.get(block).out();
            int mark = out.beginSection();
            if (ordered != null) {
                codec.write(ordered, order.start(block), order.start(block + 1), out);
            }
            out.endSection(mark);
        }
    }

    /** Finishes and sends every block. The groups below {@code foldedGroups} have states. */
    void send(GroupTable table, long[] sizes, List<Accumulator> states, int foldedGroups, PieceSink sink) {
        int[] numbers = new int[groups];
        for (int group = 0; group < groups; group++) {
            numbers[group] = (int) (places[group] >>> Integer.SIZE);
        }
        CountingSort order = new CountingSort(numbers, groups, blocks.size());
        // A column at a time, while it is in the cache. Each block's groups lie all over it.
        int[] members = order.rows();
        List<Vector> keys = table.keys(members, 0, groups);
        long[] entrySizes = new long[groups];
        for (int entry = 0; entry < groups; entry++) {
            entrySizes[entry] = sizes[members[entry]];
        }
        for (Open block : blocks) {
            if (block.entries == 0) {
                continue;
            }
            int from = order.start(block.number);
            int to = from + block.entries;
            int found = Arrays.binarySearch(members, from, to, foldedGroups);
            int foldedEntries = (found < 0 ? -found - 1 : found) - from;
            Encoder out = block.out();
            capacity -= out.capacity();
            out.endSection(Integer.BYTES);
            for (int count : new int[] {
                block.chunks,
                block.entries,
                layout.keys.size(),
                states.size(),
                layout.inputs().size(),
                foldedEntries
            }) {
                out.writeCount(count);
            }
            writeEntries(keys, entrySizes, from, to, out);
            for (Accumulator state : states) {
                int mark = out.beginSection();
                for (int entry = 0; entry < foldedEntries; entry++) {
                    state.encode(members[from + entry], out);
                }
                out.endSection(mark);
            }
            sink.accept(block.partition, out.toBytes());
            recycle(block, out);
        }
        blocks.subList(filling.length, blocks.size()).clear();
        Arrays.setAll(filling, blocks::get);
        groups = 0;
        chunkBytes = 0;
        largestBytes = 0;
        keyText = 0;
    }

    private void recycle(Open block, Encoder out) {
        block.chunks = 0;
        block.entries = 0;
        block.text = 0;
        if (block.number < filling.length && out.capacity() <= keptBytes / filling.length) {
            out.clear();
            out.beginSection();
            capacity += out.capacity();
        } else {
            block.buffer = null;
        }
    }

    private void writeEntries(List<Vector> keys, long[] sizes, int from, int to, Encoder out) {
        for (Vector key : keys) {
            int mark = out.beginSection();
            codec.write(key, from, to, out);
            out.endSection(mark);
        }
        int mark = out.beginSection();
        out.writePacked(sizes, from, to);
        out.endSection(mark);
    }

    /** The rows' bytes in the fullest block. */
    int largestBytes() {
        return largestBytes;
    }

    /** About the text that the keys will take when they are sent. Several blocks may each need a copy of one value. */
    long keyText() {
        return Math.min(keyText, tableText * blocks.size());
    }

    long chunkBytes() {
        return chunkBytes;
    }

    long bytes() {
        // Sending takes a copy of the keys and the sizes.
        return capacity + (24L + 8L * layout.keys.size()) * groups + 12L * rowEntries.length + scratch.bytes();
    }
}
