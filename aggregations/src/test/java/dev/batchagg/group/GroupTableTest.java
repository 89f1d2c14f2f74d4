package dev.batchagg.group;

import static org.assertj.core.api.Assertions.assertThat;

import dev.batchagg.column.BytesVector;
import dev.batchagg.column.ColumnType;
import dev.batchagg.column.NumberVector;
import dev.batchagg.column.Vector;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class GroupTableTest {
    @Property(seed = "1", tries = 150)
    void equalKeysShareAGroupAndAHashThroughGrowthAndClearing(@ForAll long seed) {
        Random random = new Random(seed);
        List<ColumnType> types = Stream.generate(() -> random.nextBoolean() ? ColumnType.STRING : ColumnType.BIGINT)
                .limit(1 + random.nextInt(3))
                .toList();
        GroupTable table = new GroupTable(types);
        Map<List<String>, Long> hashes = new HashMap<>();
        Map<List<String>, Integer> known = new HashMap<>();
        for (int batch = 0; batch < 12; batch++) {
            int rows = 1 + random.nextInt(700);
            int values = 1 << random.nextInt(batch + 1);
            List<Vector> keys = types.stream()
                    .map(type -> column(type, rows, values, random))
                    .toList();
            check(table, keys, known, hashes);
            if (random.nextInt(4) == 0) {
                table.clear(1L << random.nextInt(24));
                known.clear();
            }
        }
    }

    /** Tuples that are nearly all new, then ones that come back, and so on by turns. */
    @Property(seed = "2", tries = 12)
    void tuplesAreFoundAgainWhetherOrNotTheirColumnsWereLookedUp(@ForAll long seed) {
        Random random = new Random(seed);
        ColumnType decimal = ColumnType.decimal(18, 2);
        GroupTable table = new GroupTable(List.of(ColumnType.STRING, decimal));
        Map<List<String>, Long> hashes = new HashMap<>();
        Map<List<String>, Integer> known = new HashMap<>();
        int made = 0;
        for (int batch = 0; batch < 24; batch++) {
            BytesVector text = new BytesVector();
            NumberVector numbers = new NumberVector(2);
            int oneRepeatIn = batch % 8 < 5 ? 10 : 1;
            for (int row = 0; row < 1000; row++) {
                int key = made > 0 && random.nextInt(oneRepeatIn) == 0 ? random.nextInt(made) : made++;
                if (key % 2999 == 7) {
                    text.appendNull();
                } else {
                    text.append("-".repeat(key / 2 % 30) + key / 2);
                }
                numbers.append(batch % 2 == 0 ? key % 5000 : key % 5000 * 100, batch % 2 * 2);
            }
            check(table, List.of(text, numbers), known, hashes);
            if (random.nextInt(12) == 0) {
                table.clear(1L << 24);
                known.clear();
            }
        }
        NumberVector kept =
                (NumberVector) table.keys(IntStream.range(0, table.size()).toArray(), 0, table.size())
                        .get(1);
        assertThat(IntStream.range(0, kept.size())).allMatch(row -> kept.scale(row) == decimal.scale());
    }

    private static void check(
            GroupTable table, List<Vector> keys, Map<List<String>, Integer> known, Map<List<String>, Long> hashes) {
        int rows = keys.get(0).size();
        int[] groups = new int[rows];

        table.assign(keys, rows, groups);

        List<List<String>> given = texts(keys);
        assertThat(texts(table.keys(groups, 0, rows))).isEqualTo(given);
        for (int row = 0; row < rows; row++) {
            known.putIfAbsent(given.get(row), groups[row]);
            hashes.putIfAbsent(given.get(row), table.hash(groups[row]));
        }
        assertThat(given.stream().map(known::get))
                .isEqualTo(Arrays.stream(groups).boxed().toList());
        assertThat(given.stream().map(hashes::get))
                .isEqualTo(Arrays.stream(groups).mapToObj(table::hash).toList());
        assertThat(table.size()).isEqualTo(known.size());
    }

    private static Vector column(ColumnType type, int rows, int values, Random random) {
        Vector cells = Vector.of(type);
        for (int row = 0; row < rows; row++) {
            int value = random.nextInt(values + 1);
            if (value == 1) {
                cells.appendNull();
            } else if (cells instanceof BytesVector text) {
                text.append("-".repeat(value % 50) + value);
            } else {
                ((NumberVector) cells).append(value > 500 ? -value : value, 0);
            }
        }
        return cells;
    }

    private static List<List<String>> texts(List<Vector> keys) {
        List<List<String>> rows = new ArrayList<>();
        IntStream.range(0, keys.get(0).size())
                .forEach(
                        row -> rows.add(keys.stream().map(key -> text(key, row)).toList()));
        return rows;
    }

    private static String text(Vector cells, int row) {
        if (cells.isNull(row)) {
            return "null";
        }
        return cells instanceof BytesVector text
                ? text.string(row)
                : ((NumberVector) cells).decimal(row).stripTrailingZeros().toString();
    }
}
