package dev.batchagg.io.parquet;

import static dev.batchagg.io.parquet.ParquetTables.number;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.batchagg.column.Batch;
import dev.batchagg.column.ColumnType;
import dev.batchagg.column.NumberVector;
import dev.batchagg.column.Vector;
import dev.batchagg.error.RefusedDataException;
import dev.batchagg.expression.predicate.CellTest;
import dev.batchagg.expression.predicate.Comparison;
import dev.batchagg.io.format.BatchReader;
import dev.batchagg.io.format.ByteRange;
import dev.batchagg.io.format.Projection;
import dev.batchagg.io.format.RangeFilter;
import dev.batchagg.io.format.SpillPaths;
import dev.batchagg.io.format.TableFile;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.apache.commons.lang3.SerializationUtils;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.io.api.Binary;
import org.apache.parquet.schema.MessageType;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ParquetBatchReaderTest {
    private static final int GROUP_ROWS = 2048;

    @TempDir
    Path folder;

    @Test
    void skipsRowGroupsThatTheFilterRulesOut() throws IOException, SQLException {
        TableFile table = fourRowGroups();
        RangeFilter onlyRow5000 = bounds -> {
            long[] ends = ((NumberVector) bounds.of(0)).unscaled();
            return ends[0] <= 5000 && ends[1] >= 5000;
        };
        Projection projection = new Projection(
                ParquetTables.supported(table), 4096, 1 << 24, SpillPaths.workspace(0), false, onlyRow5000);

        try (BatchReader reader = ParquetTables.reader(table, projection)) {
            assertThat(reader.next().rows()).isEqualTo(GROUP_ROWS);
            assertThat(reader.position(0)).isEqualTo(2 * GROUP_ROWS);
            assertThat(reader.next()).isNull();
            assertThat(reader.skippedRows()).isEqualTo(3 * GROUP_ROWS);
        }
    }

    @Test
    void batchesShrinkWhereTheTextIsFarLongerThanItsAverage() throws IOException {
        MessageType schema =
                ParquetPeers.schema("required int32 n; required binary s (UTF8); repeated binary list (UTF8);");
        List<Group> rows = new ArrayList<>();
        for (int row = 0; row < 40_000; row++) {
            rows.add(ParquetPeers.row(schema)
                    .append("n", row)
                    .append("s", row + "x".repeat(row >= 30_000 && row < 31_000 ? 2000 : 0))
                    .append("list", row + "y".repeat(row >= 5000 && row < 6000 ? 2000 : 0)));
        }
        Path path = folder.resolve("uneven.parquet");
        ParquetPeers.write(
                path,
                rows,
                writer ->
                        writer.withDictionaryEncoding(false).withPageSize(4096).withPageRowCountLimit(50));
        TableFile table = ParquetTables.open(path);

        for (int column = 1; column <= 2; column++) {
            List<Projection.Column> columns = List.of(
                    ParquetTables.supported(table).get(0),
                    ParquetTables.supported(table).get(column));
            long read = 0;
            try (BatchReader reader = ParquetTables.reader(
                    table, new Projection(columns, 4096, 1 << 20, SpillPaths.workspace(0), false, RangeFilter.NONE))) {
                for (Batch batch = reader.next(); batch != null; read += batch.rows(), batch = reader.next()) {
                    assertThat(batch.textBytes(0, batch.rows())).isLessThan(1 << 20);
                    assertThat(List.of(reader.position(0) + "", reader.cell(0, 0)))
                            .containsOnly(read + "");
                    assertThat(reader.cell(0, column)).contains(read + "");
                }
            }
            assertThat(read).isEqualTo(rows.size());
        }
    }

    @Test
    void givesThePlainTextOfTheFewRowsThatPass() throws IOException {
        MessageType schema =
                ParquetPeers.schema("required int32 n; required binary s (UTF8); optional binary o (UTF8);");
        Random random = new Random(1);
        List<Group> rows = new ArrayList<>();
        List<String> expected = new ArrayList<>();
        for (int row = 0; row < 20_000; row++) {
            // Single rows pass, and some long runs.
            int n = row % 5000 < 120 ? 0 : random.nextInt(20);
            String text = "é".repeat(random.nextInt(4)) + row;
            boolean isNull = random.nextInt(3) == 0;
            Group cells = ParquetPeers.row(schema).append("n", n).append("s", text);
            rows.add(isNull ? cells : cells.append("o", text));
            if (n == 0 && text.contains("1")) {
                expected.add(row + " " + text + " " + (isNull ? null : text));
            }
        }
        Path path = folder.resolve("plain.parquet");
        ParquetPeers.write(
                path, rows, writer -> writer.withDictionaryEncoding(false).withPageRowCountLimit(700));
        TableFile table = ParquetTables.open(path);
        RangeFilter filter = RangeFilter.NONE.with(List.of(
                new RangeFilter.ColumnTest(0, CellTest.of(Comparison.EQUAL, BigDecimal.ZERO)),
                new RangeFilter.ColumnTest(1, new CellTest.Like("%1%", null))));

        List<String> read = new ArrayList<>();
        try (BatchReader reader = ParquetTables.reader(
                table,
                new Projection(
                        ParquetTables.supported(table), 2000, 1 << 24, SpillPaths.workspace(0), false, filter))) {
            for (Batch batch = reader.next(); batch != null; batch = reader.next()) {
                List<Object> required = ParquetTables.values(batch.column(1), ColumnType.STRING);
                List<Object> optional = ParquetTables.values(batch.column(2), ColumnType.STRING);
                for (int row = 0; row < batch.rows(); row++) {
                    read.add(reader.position(row) + " " + required.get(row) + " " + optional.get(row));
                }
            }
        }
        assertThat(read).isEqualTo(expected);
    }

    @Test
    void givesBoundsThatHoldEveryCell() throws IOException {
        MessageType schema = ParquetPeers.schema("""
                required int32 u (UINT_32); optional binary s (UTF8); required double d; required double nan;
                optional int32 none; repeated int32 list;""");
        TableFile table = write(
                ParquetPeers.row(schema)
                        .append("u", -1)
                        .append("s", "é")
                        .append("d", 1.0)
                        .append("nan", Double.NaN),
                ParquetPeers.row(schema)
                        .append("u", 1)
                        .append("s", "a")
                        .append("d", 0.0)
                        .append("nan", 1.0),
                ParquetPeers.row(schema)
                        .append("u", 2)
                        .append("d", 2.0)
                        .append("nan", 2.0)
                        .append("list", 1));
        List<Projection.Column> columns = ParquetTables.supported(table);
        List<List<Object>> seen = new ArrayList<>();
        RangeFilter recorder = bounds -> {
            for (Projection.Column column : columns) {
                Vector cells = bounds.of(column.index());
                seen.add(cells == null ? null : ParquetTables.values(cells, column.type()));
            }
            return false;
        };

        try (BatchReader reader = ParquetTables.reader(
                table, new Projection(columns, 10, 1 << 20, SpillPaths.workspace(0), false, recorder))) {
            assertThat(reader.next()).isNull();
        }
        assertThat(seen)
                .containsExactly(
                        List.of(number("1"), number("4294967295")),
                        Arrays.asList("a", "é", null),
                        Arrays.asList(0.0, 2.0, null),
                        null,
                        Arrays.asList(null, null, null),
                        null);
    }

    @Test
    void givesAnyCellAsTextInAnyOrder() throws IOException, SQLException {
        TableFile table = SerializationUtils.roundtrip(fourRowGroups());
        List<Projection.Column> first = ParquetTables.supported(table).subList(0, 1);
        int checked = 0;
        for (long memoryBytes : new long[] {1 << 15, 1 << 24}) {
            for (ByteRange range : table.ranges(table.file().length() / 11)) {
                Projection projection =
                        new Projection(first, 1500, memoryBytes, SpillPaths.workspace(0), true, RangeFilter.NONE);
                try (BatchReader reader = table.read(range, projection, ParquetTables.HADOOP)) {
                    for (Batch batch = reader.next(); batch != null; batch = reader.next()) {
                        for (int row : new int[] {batch.rows() - 1, 0, batch.rows() / 2}) {
                            long id = reader.position(row);
                            assertThat(IntStream.range(0, 4).mapToObj(column -> reader.cell(row, column)))
                                    .containsExactly("" + id, id % 2 == 0 ? null : "t" + id, "[" + id + "]", null);
                            checked++;
                        }
                    }
                }
            }
        }
        assertThat(checked).isGreaterThan(60);
    }

    @Test
    void countsRowsWithoutAColumn() throws IOException, SQLException {
        long rows = 0;
        Projection none = new Projection(List.of(), 1000, 1 << 20, SpillPaths.workspace(0), false, RangeFilter.NONE);
        try (BatchReader reader = ParquetTables.reader(fourRowGroups(), none)) {
            for (Batch batch = reader.next(); batch != null; batch = reader.next()) {
                rows += batch.rows();
            }
        }
        assertThat(rows).isEqualTo(4 * GROUP_ROWS);
    }

    @Test
    void refusesTextThatIsNotUtf8OnlyWhereItIsUsed() throws IOException {
        MessageType schema = ParquetPeers.schema("required int32 id; required binary name (UTF8);");
        // Side by side, the two halves would be a valid character.
        TableFile table = write(
                ParquetPeers.row(schema)
                        .append("id", 1)
                        .append("name", Binary.fromConstantByteArray(new byte[] {(byte) 0xC3})),
                ParquetPeers.row(schema)
                        .append("id", 2)
                        .append("name", Binary.fromConstantByteArray(new byte[] {(byte) 0xA9})));

        assertThatThrownBy(() -> ParquetTables.read(folder.resolve("records.parquet")))
                .isInstanceOf(RefusedDataException.class)
                .hasMessageContainingAll("records.parquet", "\"name\"", "UTF-8");
        Projection ids = new Projection(
                ParquetTables.supported(table).subList(0, 1),
                10,
                1 << 20,
                SpillPaths.workspace(0),
                true,
                RangeFilter.NONE);
        try (BatchReader reader = ParquetTables.reader(table, ids)) {
            assertThat(reader.next().rows()).isEqualTo(2);
            assertThat(reader.cell(0, 1)).isEqualToIgnoringCase("\\xC3");
        }
    }

    private TableFile fourRowGroups() throws IOException, SQLException {
        Path path = folder.resolve("groups.parquet");
        ParquetPeers.duckDb("""
                copy (select i, case when i %% 2 = 1 then 't' || i end, [i], map {1: 2} from range(%d) r(i))
                to '%s' (row_group_size %d)""".formatted(4 * GROUP_ROWS, path, GROUP_ROWS));
        return ParquetTables.open(path);
    }

    private TableFile write(Group... rows) throws IOException {
        Path path = folder.resolve("records.parquet");
        ParquetPeers.write(path, List.of(rows), writer -> writer);
        return ParquetTables.open(path);
    }
}
