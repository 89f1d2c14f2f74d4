package dev.batchagg.kernel;

import static org.assertj.core.api.Assertions.assertThat;

import dev.batchagg.aggregate.Folding;
import dev.batchagg.aggregate.Measure;
import dev.batchagg.column.Batch;
import dev.batchagg.column.BytesVector;
import dev.batchagg.column.ColumnType;
import dev.batchagg.column.NumberVector;
import dev.batchagg.column.Vector;
import dev.batchagg.memory.FixedWorkspace;
import dev.batchagg.memory.Workspace;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Enough keys for the mapper to empty its table, to stop looking keys up, and to start again. */
class ManyKeysTest {
    private static final int BATCHES = 180;
    private static final int BATCH_ROWS = 4000;
    private static final long NULL = -1;

    @TempDir
    Path folder;

    /** Nearly unique at first, perhaps but for a few common ones, then sorted in short runs, and at last a few. */
    private static long key(int batch, int row, int commonPercent, SplittableRandom random) {
        if (batch % 9 == 0 && row % 500 == 0) {
            return NULL;
        }
        if (random.nextInt(100) < commonPercent) {
            return random.nextInt(10);
        }
        return batch < 100
                ? random.nextInt(2_000_000)
                : batch < 160 ? ((long) batch * BATCH_ROWS + row) / 3 : random.nextInt(50);
    }

    private static void append(long key, Vector column) {
        if (key == NULL) {
            column.appendNull();
        } else if (column instanceof BytesVector text) {
            text.append("0".repeat((int) (key % 20)) + key);
        } else {
            ((NumberVector) column).append(key, 0);
        }
    }

    private static long read(Vector column, int row) {
        if (column.isNull(row)) {
            return NULL;
        }
        return column instanceof BytesVector text
                ? Long.parseLong(text.string(row))
                : ((NumberVector) column).unscaled()[row];
    }

    @ParameterizedTest
    @CsvSource({"bigint, 0", "string, 0", "string bigint, 0", "string, 20"})
    void eachKeyComesOutOnceWithAllItsRows(String keyTypes, int commonPercent) {
        List<ColumnType> keys =
                Stream.of(keyTypes.split(" ")).map(ColumnType::parse).toList();
        Measure sum = new Measure(Folding.bind("sum", ColumnType.BIGINT), List.of(0));
        Grouping grouping = new Grouping(KernelTable.plan(keys, ColumnType.BIGINT, List.of(sum), false), 3);
        Workspace workspace = new FixedWorkspace(1 << 28, folder);
        Map<Integer, List<byte[]>> shuffle = new HashMap<>();
        Map<Long, Long> expected = new HashMap<>();
        SplittableRandom random = new SplittableRandom(1);
        try (Mapper mapper = new Mapper(
                grouping,
                workspace,
                1 << 27,
                (partition, piece) -> shuffle.computeIfAbsent(partition, unused -> new ArrayList<>())
                        .add(piece))) {
            for (int batch = 0; batch < BATCHES; batch++) {
                List<Vector> columns = Stream.concat(keys.stream(), Stream.of(ColumnType.BIGINT))
                        .map(Vector::of)
                        .toList();
                for (int row = 0; row < BATCH_ROWS; row++) {
                    long key = key(batch, row, commonPercent, random);
                    long value = random.nextLong(1, 1000);
                    columns.subList(0, keys.size()).forEach(column -> append(key, column));
                    append(value, columns.get(keys.size()));
                    expected.merge(key, value, Long::sum);
                }
                mapper.add(new Batch(columns, BATCH_ROWS));
            }
            mapper.finish();
        }

        Map<Long, Long> sums = new HashMap<>();
        int groups = 0;
        try (Reducer reducer = new Reducer(grouping, workspace)) {
            shuffle.forEach((partition, pieces) -> reducer.add(partition, pieces::iterator, Map.of()));
            for (Batch batch = reducer.next(); batch != null; batch = reducer.next()) {
                for (int row = 0; row < batch.rows(); row++, groups++) {
                    sums.put(read(batch.column(0), row), read(batch.column(keys.size()), row));
                }
            }
        }
        assertThat(groups).isEqualTo(expected.size());
        assertThat(sums.equals(expected)).as("each key has its sum").isTrue();
    }
}
