package dev.batchagg.sql;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.batchagg.sql.Extended.Answer;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Whichever reader takes a line of CSV, its values are those that Spark reads. */
class ExtensionCsvTest {
    /** The cells that a type usually has, with a plus sign between them. */
    private record Column(String type, String usual) {}

    private static final List<Column> COLUMNS = List.of(
            new Column("string", "a+b c+ a +é+日本+NA+a longer text of several words+0+x#"),
            new Column("int", "0+-0+7+-12+007+2147483647+-2147483648"),
            new Column("byte", "1+127+-128"),
            new Column("long", "5+123456789012+-9223372036854775808+999999999999999999"),
            new Column("double", "0+-0.0+1.5+-2.25+0.1+1e-7+.5+0.30000000000000004+9007199254740993+NaN+-Inf"),
            new Column("float", "0.1+16777217+-0.0+3+1.23456789"),
            new Column("decimal(5, 2)", "1+1.5+-999.99+0.125"),
            new Column("decimal(38, 18)", "1+123456.5+0.000000000000000001"),
            new Column("boolean", "true+FALSE"),
            new Column("date", "2024-02-29+1500-01-01+2024-1-2"),
            new Column("timestamp", "2024-03-31 02:30:00+2024-01-01T10:00:00.123Z"),
            new Column("interval day", "5+INTERVAL '3' DAY"));

    /** A tilde stands for a byte that is not UTF-8. */
    private static final List<String> ODD_CELLS = List.of(
            "",
            "\"\"",
            " ",
            "NA",
            "\"NA\"",
            "7",
            "-",
            "1.",
            "1.0",
            "+3",
            " 4",
            "128",
            "1000",
            "1,5",
            "\"1,5\"",
            "1e",
            "1.5e+2",
            "100e-2",
            "1.0E-60",
            "2d",
            "x",
            "\"a\"\"b\"",
            "\"a\\\"b\"",
            "a\\b",
            "a\"b",
            "\"a\" ",
            " \"a\"",
            "\"open",
            "\"a\nb\"",
            "a\tb",
            "\"a\tb\"",
            "\"a;b|c\"",
            "#",
            "~",
            "a\uFEFF",
            "\0",
            "99999999999999999999");

    private static final List<String> ODD_LINES = List.of("", " ", "\t", "# a note", "1", "\"");

    private static Extended session;

    @TempDir
    Path folder;

    @BeforeAll
    static void start() {
        session = new Extended();
        session.interpret();
    }

    @AfterAll
    static void stop() {
        session.close();
    }

    private Answer agrees(String schema, Map<String, String> options, String sql) {
        session.spark
                .read()
                .schema(schema)
                .options(options)
                .csv(folder.toString())
                .createOrReplaceTempView("t");
        return session.agrees(sql);
    }

    private static <T> T pick(Random random, List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }

    static IntStream seeds() {
        return IntStream.range(0, 16);
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void randomFiles(int seed) throws IOException {
        Random random = new Random(31L * seed * seed + 7919L * seed);
        List<Column> columns = new ArrayList<>(COLUMNS);
        Collections.shuffle(columns, random);
        columns = columns.subList(0, 1 + random.nextInt(4));
        String delimiter = pick(random, List.of(",", ",", "\t", ";", "|", "\u0001"));
        // The first odd line sends the next 64 KiB to Spark, so there are many small files.
        for (int file = 0; file < 30; file++) {
            Files.write(folder.resolve(file + ".csv"), randomFile(random, columns, delimiter));
        }
        Map<String, String> options = Map.of(
                "sep", delimiter,
                "header", String.valueOf(random.nextBoolean()),
                "escape", pick(random, List.of("\\", "\"")),
                "nullValue", pick(random, List.of("", "", "NA", "7")),
                "mode", pick(random, List.of("PERMISSIVE", "DROPMALFORMED")));
        List<String> schema = new ArrayList<>();
        List<String> keys = new ArrayList<>();
        for (Column column : columns) {
            if (random.nextInt(4) > 0) {
                keys.add("c" + schema.size());
            }
            schema.add("c" + schema.size() + " " + column.type());
        }
        keys.add("count(*)");

        Answer ours = session.with(
                Map.of("spark.sql.files.maxPartitionBytes", pick(random, List.of("97", "100000"))),
                () -> agrees(
                        String.join(", ", schema),
                        options,
                        "select " + String.join(", ", keys) + " from t group by all"));

        assertThat(ours.failure()).isNull();
        assertThat(ours.metric("numSplitsRead") > 0).isNotEqualTo(ours.schema().contains("INTERVAL"));
    }

    private static byte[] randomFile(Random random, List<Column> columns, String delimiter) {
        String lineEnd = pick(random, List.of("\n", "\n", "\r\n", "\r"));
        List<String> lines = new ArrayList<>();
        for (int left = random.nextInt(12); left > 0; left--) {
            String line = columns.stream()
                    .map(column -> random.nextInt(20) == 0
                            ? pick(random, ODD_CELLS)
                            : pick(random, List.of("%s", "%s", "\"%s\""))
                                    .formatted(
                                            pick(random, List.of(column.usual().split("\\+", -1)))))
                    .collect(Collectors.joining(delimiter));
            lines.add(random.nextInt(25) == 0 ? pick(random, ODD_LINES) : line);
        }
        byte[] bytes = (pick(random, List.of("", "", "", "\uFEFF"))
                        + String.join(lineEnd, lines)
                        + pick(random, List.of("", lineEnd)))
                .getBytes(UTF_8);
        for (int at = 0; at < bytes.length; at++) {
            bytes[at] = bytes[at] == '~' ? (byte) 0xC3 : bytes[at];
        }
        return bytes;
    }

    @Test
    void noLineIsLostOrRepeatedBetweenTheTwoReaders() throws IOException {
        StringBuilder text = new StringBuilder("id,note\r\n");
        for (int id = 0; id < 120_000; id++) {
            String note = id % 25_000 == 9 ? "\"a \\\" quote\"" : id == 77_000 ? "x".repeat(300_000) : "plain";
            text.append(id).append(',').append(note).append("\r\n");
        }
        Files.writeString(folder.resolve("ids.csv"), text);

        for (String splitBytes : List.of("300001", "9000000")) {
            Answer ours = session.with(
                    Map.of("spark.sql.files.maxPartitionBytes", splitBytes),
                    () -> agrees(
                            "id int, note string",
                            Map.of("header", "true"),
                            "select count(*), count(distinct id), count(distinct note) from t"));
            assertThat(ours.rows()).containsExactly(List.of(120_000L, 120_000L, 3L));
            assertThat(ours.metric("numSplitsRead")).isPositive();
        }
    }

    @Test
    void joinedFilesKeepTheirLaterByteOrderMarks() throws IOException {
        Files.writeString(folder.resolve("f.csv"), "\uFEFFk\na\n".repeat(2));

        assertThat(agrees("k string", Map.of("header", "true"), "select k, count(*) from t group by k")
                        .rows())
                .containsExactlyInAnyOrder(List.of("a", 2L), List.of("\uFEFFk", 1L));
    }

    @Test
    void foldersFiltersAndErrors() throws IOException {
        Files.writeString(
                Files.createDirectory(folder.resolve("p=1")).resolve("f.csv"), "text,no,1\nnumber,7,2\nnumber,9,x\n");
        String schema = "kind string, w string, n int, p int";

        // Spark's reader drops the row on which the cast would fail.
        Answer filtered = session.with(
                Map.of("spark.sql.ansi.enabled", "true"),
                () -> agrees(
                        schema, Map.of(), "select p, count(*) from t where int(w) > 5 and kind = 'number' group by p"));
        assertThat(filtered.rows()).containsExactly(List.of(1, 2L));
        assertThat(filtered.metric("numSplitsRead")).isEqualTo(1);
        // It cannot test one column against another.
        String unpushed = "select count(*) from t where int(w) > 5 and kind < w";
        assertThat(session.with(Map.of("spark.sql.ansi.enabled", "true"), () -> session.agrees(unpushed))
                        .failure())
                .isEqualTo("CAST_INVALID_INPUT");
        assertThat(agrees(schema, Map.of("mode", "FAILFAST"), "select sum(n) from t")
                        .failure())
                .startsWith("MALFORMED");
    }

    @Test
    void aFileThatGrewAfterItWasListedIsReadAsSparkReadsIt() throws IOException {
        Path file = Files.writeString(folder.resolve("f.csv"), "a,12");
        agrees("k string, n int", Map.of(), "select sum(n) from t");
        Files.writeString(file, "a,12345\n");

        assertThat(session.agrees("select sum(n) from t").rows()).containsExactly(List.of(12_345L));
    }

    @Test
    void compressedFilesAndOtherOptionsAreLeftToSpark() throws IOException {
        try (OutputStream out = new GZIPOutputStream(Files.newOutputStream(folder.resolve("f.csv.gz")))) {
            out.write(" a,1\n".getBytes(UTF_8));
        }
        String sql = "select k, sum(n) from t group by k";
        assertThat(agrees("k string, n int", Map.of(), sql).metric("numSplitsRead"))
                .isZero();

        Files.writeString(folder.resolve("g.csv"), " a,1\n");
        for (String option : List.of("ignoreLeadingWhiteSpace", "multiLine")) {
            assertThat(agrees("k string, n int", Map.of(option, "true"), sql).metric("numSplitsRead"))
                    .isZero();
        }
    }
}
