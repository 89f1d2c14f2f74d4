package dev.batchagg.kernel;

import static org.assertj.core.api.Assertions.assertThat;

import dev.batchagg.column.ColumnType;
import dev.batchagg.memory.FixedWorkspace;
import dev.batchagg.memory.Workspace;
import dev.batchagg.values.Slice;
import dev.batchagg.wire.PieceSink;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.IntFunction;
import net.jqwik.api.Assume;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.lifecycle.AfterProperty;
import net.jqwik.api.lifecycle.BeforeProperty;

class KernelTest {
    private Path folder;

    @BeforeProperty
    void makeFolder() throws IOException {
        folder = Files.createTempDirectory("kernel");
    }

    /** Fails if a spill was left behind. */
    @AfterProperty
    void deleteFolder() throws IOException {
        Files.delete(folder);
    }

    @Property(seed = "1", tries = 150)
    void isExactWhateverTheMemoryAndTheSplits(@ForAll long seed) {
        SplittableRandom random = new SplittableRandom(seed);
        KernelTable table = KernelTable.random(random, 1 + random.nextInt(3000));
        checkExact(table, KernelTable.FUNCTIONS.subList(random.nextInt(2) * 5, 6 + 2 * random.nextInt(3)), random);
    }

    @Property(seed = "3", tries = 100)
    void isExactWhereRepeatedValuesAreNotSent(@ForAll long seed) {
        SplittableRandom random = new SplittableRandom(seed);
        KernelTable table = KernelTable.random(random, 1 + random.nextInt(5000));
        checkExact(table, List.of("sum", "distinct", "sum_distinct"), random);
    }

    private void checkExact(KernelTable table, List<String> functions, SplittableRandom random) {
        Grouping grouping = new Grouping(table.plan(functions), 1 + random.nextInt(5));
        Workspace workspace = new FixedWorkspace(1L << random.nextInt(16, 26), folder);
        Map<Integer, List<byte[]>> shuffle = new TreeMap<>();

        map(table, grouping, workspace, random, shuffle);

        try (Reducer reducer = new Reducer(grouping, workspace)) {
            shuffle.forEach((partition, pieces) -> reducer.add(partition, pieces::iterator, Map.of()));
            table.check(functions, reducer);
        }
    }

    @Example
    void aDistinctCountOfFewValuesSendsFarLessThanAMedian() {
        List<KernelTable.Row> rows = new SplittableRandom(1)
                .ints(100_000, 0, 30)
                .mapToObj(value -> new KernelTable.Row("k", value % 3L, BigDecimal.valueOf(value)))
                .toList();
        KernelTable table = new KernelTable(ColumnType.BIGINT, rows);

        assertThat(sentBytes(table, "distinct")).isLessThan(sentBytes(table, "median") / 20);
    }

    private long sentBytes(KernelTable table, String function) {
        LongAdder bytes = new LongAdder();
        try (Mapper mapper = new Mapper(
                new Grouping(table.plan(List.of(function)), 1),
                new FixedWorkspace(1 << 26, folder),
                1 << 25,
                (partition, piece) -> bytes.add(piece.length))) {
            for (int row = 0; row < table.rows().size(); row += 1000) {
                mapper.add(table.batch(row, row + 1000));
            }
            mapper.finish();
        }
        return bytes.sum();
    }

    @Property(seed = "2", tries = 40)
    void spreadsOversizedGroupsOverTasks(@ForAll long seed) {
        SplittableRandom random = new SplittableRandom(seed);
        KernelTable table = KernelTable.random(random, 3000);
        List<String> functions = List.of("sum", "distinct", "median", "mode", "sum_distinct");
        Grouping grouping = new Grouping(table.plan(functions), 3);
        Workspace workspace = new FixedWorkspace(1 << 18, folder);
        Map<Integer, List<byte[]>> shuffle = new TreeMap<>();
        GroupCensus census = map(table, grouping, workspace, random, shuffle);

        OversizedGroups found = OversizedGroups.among(grouping, List.of(census), 2, 100);
        Assume.that(!found.groups().isEmpty());
        List<byte[]> samples = scan(found, shuffle, partition -> found.sample(partition, workspace));
        OversizedGroups oversized = found.withSplitters(samples);
        List<byte[]> sliced = new ArrayList<>();
        List<byte[]> counts = scan(
                oversized,
                shuffle,
                partition -> oversized.slice(partition, workspace, (slice, piece) -> sliced.add(piece)));
        SlicedColumns columns = oversized.columns();
        List<Slice> open = columns.settle(counts);
        columns.add(oversized.columns().search(open, sliced.iterator(), workspace));

        try (Reducer reducer = new Reducer(grouping, workspace)) {
            shuffle.forEach((partition, pieces) ->
                    reducer.add(partition, pieces::iterator, oversized.answersFor(partition, columns.answers())));
            table.check(functions, reducer);
        }
    }

    private static List<byte[]> scan(
            OversizedGroups groups, Map<Integer, List<byte[]>> shuffle, IntFunction<OversizedGroups.Scan> scans) {
        List<byte[]> reports = new ArrayList<>();
        for (int partition : groups.partitions()) {
            try (OversizedGroups.Scan scan = scans.apply(partition)) {
                shuffle.get(partition).forEach(scan::add);
                reports.add(scan.finish());
            }
        }
        return reports;
    }

    private static GroupCensus map(
            KernelTable table,
            Grouping grouping,
            Workspace workspace,
            SplittableRandom random,
            Map<Integer, List<byte[]>> shuffle) {
        GroupCensus census = new GroupCensus();
        PieceSink sink = (partition, piece) ->
                shuffle.computeIfAbsent(partition, unused -> new ArrayList<>()).add(piece);
        for (int row = 0; row < table.rows().size(); ) {
            try (Mapper mapper = new Mapper(grouping, workspace, workspace.memoryBytes() / 2, sink)) {
                do {
                    int end = Math.min(table.rows().size(), row + 1 + random.nextInt(400));
                    mapper.add(table.batch(row, end));
                    row = end;
                } while (row < table.rows().size() && random.nextInt(5) > 0);
                census.add(mapper.finish().get(0));
            }
        }
        return census;
    }
}
