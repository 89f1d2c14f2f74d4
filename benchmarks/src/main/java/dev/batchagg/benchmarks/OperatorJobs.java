package dev.batchagg.benchmarks;

import static dev.batchagg.benchmarks.Statistic.ALL;
import static dev.batchagg.benchmarks.Statistic.MEDIAN;
import static dev.batchagg.benchmarks.Statistic.MOMENTS;
import static dev.batchagg.benchmarks.Statistic.SUM;
import static dev.batchagg.benchmarks.Storage.CSV;
import static dev.batchagg.benchmarks.Tables.IDS;
import static dev.batchagg.benchmarks.Tables.LONG;
import static dev.batchagg.benchmarks.Tables.LONG_ROWS;
import static dev.batchagg.benchmarks.Tables.SMALL_VALUES;
import static dev.batchagg.benchmarks.Tables.VALUES;

import dev.batchagg.benchmarks.Job.Launch;
import java.util.List;
import java.util.stream.Stream;

/** Plain aggregations, mostly of {@code v1}, {@code v2} and {@code v3}. */
final class OperatorJobs {
    private static final List<String> V = List.of("v1", "v2", "v3");

    private OperatorJobs() {}

    static List<Job> core() {
        Table wideCsv = Tables.wide(1000, 100).as(CSV);
        // One row group would leave the peers a single core.
        Table wide = Tables.wide(1000, 100).withLayout("ROW_GROUP_SIZE 25000");
        return List.of(
                Job.of("long Parquet by id1, moments", LONG, "id1", MOMENTS, V),
                Job.of("long Parquet by id3, moments", LONG, "id3", MOMENTS, V),
                Job.of("long Parquet by id1, all", LONG, "id1", ALL, V),
                Job.of("long Parquet by id3, all", LONG, "id3", ALL, V),
                Job.of("long Parquet by six ids", LONG, "id1,id2,id3,id4,id5,id6", List.of(SUM, MEDIAN), List.of("v3")),
                Job.of("long CSV by id1, moments", LONG.as(CSV), "id1", MOMENTS, V),
                Job.of("long CSV by id3, all", LONG.as(CSV), "id3", ALL, V),
                Job.of("wide Parquet, moments", wide, "k", MOMENTS, Tables.wideColumns(1000)),
                Job.of("wide CSV, moments", wideCsv, "k", MOMENTS, Tables.wideColumns(1000)),
                Job.of("wide Parquet, 100 columns, all", wide, "k", ALL, Tables.wideColumns(100)),
                Job.of("wide Parquet, all", wide, "k", ALL, Tables.wideColumns(1000)));
    }

    static List<Job> formats() {
        Table quoted = table("quoted", "'Shop \"' || rand(1000) || '\", floor 2' || chr(10) || 'West' k, " + VALUES);
        Table doubles =
                table("doubles", "rand(100)::INT k, rand(9007199254740992) / 9e13 v1, sin(rand(1000000000)) v2");
        Table decimals = table(
                "decimals",
                "rand(100)::INT k, (rand(100000000) * 0.01)::DECIMAL(12,2) v1, (rand(1000000000000) * 0.0001)::DECIMAL(28,4) v2");
        Table strings =
                table("strings", "'https://example.com/' || repeat(md5(rand(100000)::VARCHAR), 3) k, " + VALUES);
        Table nulls = table(
                "nulls",
                "nullif(rand(100), 0)::INT k, nullif(rand(5), 0)::INT v1, nullif(rand(15), 0)::INT v2,"
                        + " CASE WHEN rand(4) > 0 THEN rand(100000000) / 1e6 END v3");
        Table skewed = table("skewed", "'k' || " + Tables.skewed(1_000_000) + " k, " + VALUES);
        Table sorted = table("sorted", "i // 100 k, " + VALUES);
        Table ledger = new Table("ledger", 7_000_000, """
                ['Müller', 'Øster', 'García', 'Smith, Jr.', '田中'][1 + rand(5)] || ' ' || rand(4000) account,
                'memo ' || rand(1000000) memo, (rand(2000000) - 1000000) / 100 amount""");
        List<String> two = List.of("v1", "v2");
        return List.of(
                // DuckDB reads Avro only with an extension that it must download.
                Job.of("Avro", LONG.as(Storage.AVRO), "id1", MOMENTS, V).against(Engine.SPARK, Engine.COMET),
                Job.of("Parquet from Spark", LONG.as(Storage.SPARK_PARQUET), "id3", MOMENTS, V),
                Job.of("gzip Parquet", LONG.as(Storage.PARQUET_GZIP), "id1", MOMENTS, V),
                Job.of("zstd Parquet, in and out", LONG.as(Storage.PARQUET_ZSTD), "id3", MOMENTS, V)
                        .writing("parquet", "zstd"),
                Job.of("gzip CSV", LONG.as(Storage.CSV_GZIP), "id1", MOMENTS, V),
                Job.of("zstd CSV", LONG.as(Storage.CSV_ZSTD), "id1", MOMENTS, V),
                Job.of("CSV out", LONG, "id3", MOMENTS, V).writing("csv", "none"),
                Job.of("quoted CSV with line breaks", quoted.as(Storage.CSV_MULTILINE), "k", MOMENTS, V),
                Job.of("17-digit doubles, Parquet", doubles, "k", MOMENTS, two),
                Job.of("17-digit doubles, CSV", doubles.as(CSV), "k", MOMENTS, two),
                Job.of("decimals", decimals, "k", MOMENTS, two).within(1e-6),
                Job.of("long strings", strings, "k", MOMENTS, V),
                Job.of("non-ASCII keys, CSV", ledger.as(CSV), "account", List.of(SUM), List.of("amount")),
                Job.of("three keys", LONG, "id1,id2,id4", MOMENTS, V),
                Job.of("nulls", nulls, "k", MOMENTS, V).withFlags("--nulls skip"),
                dirty(),
                Job.of("skewed keys, all", skewed, "k", ALL, List.of("v3")),
                Job.of("sorted keys, all", sorted, "k", ALL, List.of("v3")),
                Job.of(
                        "sorted keys of four rows, sums",
                        Tables.ORDERS,
                        "order_id",
                        List.of(SUM),
                        List.of("quantity", "price", "discount")),
                Job.of("40 float columns", Tables.SENSORS, "station", MOMENTS, Tables.wideColumns(40)));
    }

    /** The peers only drop the dirty rows. We also write them. */
    private static Job dirty() {
        String v3 = "CASE WHEN rand(100) > 0 THEN (rand(100000000) / 1e6)::VARCHAR ELSE 'unknown' END v3";
        return new Job(
                "1% dirty rows, with _baddata",
                table("dirty", IDS + ", " + SMALL_VALUES + ", " + v3).as(CSV),
                "--group-by id1 --write-bad-data " + Statistic.flags(MOMENTS, V),
                "SELECT id1, " + Statistic.sql(MOMENTS, V)
                        + " FROM (SELECT id1, v1, v2, try_cast(v3 AS DOUBLE) v3 FROM t) WHERE v3 IS NOT NULL GROUP BY id1");
    }

    static List<Job> interfaces() {
        return Stream.of(
                        through("Java, files", Launch.JAVA),
                        through("Java, Dataset", Launch.JAVA_DATASET),
                        through("PySpark, files", Launch.PYSPARK),
                        through("PySpark, DataFrame", Launch.PYSPARK_DATAFRAME))
                .flatMap(List::stream)
                .toList();
    }

    private static List<Job> through(String name, Launch launch) {
        return List.of(
                Job.of(name + ": 1,000 rows by id1, all", LONG.withRows(1000), "id1", ALL, V)
                        .launchedBy(launch)
                        .against(Engine.SPARK),
                Job.of(name + ": long by id3, moments", LONG, "id3", MOMENTS, V)
                        .launchedBy(launch)
                        .against(Engine.SPARK));
    }

    static List<Job> process() {
        Table small = LONG.as(CSV).withRows(1000);
        Table large = LONG.as(CSV).withRows(100_000_000);
        Job launcher = whole("100 million rows of CSV, all", large);
        return List.of(
                whole("1,000 rows of CSV, all", small),
                whole("1,000 rows of CSV, spark-submit", small)
                        .launchedBy(Launch.SUBMIT)
                        .against(Engine.SPARK),
                launcher.against(Engine.DUCKDB),
                whole("100 million rows of CSV, spark-submit", large)
                        .launchedBy(Launch.SUBMIT)
                        .against()
                        .comparedWith(launcher),
                whole("100 million rows of CSV, one core", large)
                        .onCores(1)
                        .against()
                        .comparedWith(launcher));
    }

    private static Job whole(String name, Table table) {
        Job job = Job.of(name, table, "id3", ALL, V).launchedBy(Launch.LAUNCHER);
        // In parts, since DuckDB spills more than it may for all at once.
        job.references = List.of(
                Job.of(name, table, "id3", ALL, List.of("v1")).duckDbSql,
                Job.of(name, table, "id3", ALL, List.of("v2")).duckDbSql,
                Job.of(name, table, "id3", MOMENTS, List.of("v3")).duckDbSql,
                Statistic.distinctAndMedianBySorting("id3", "v3"));
        return job;
    }

    private static Table table(String name, String columns) {
        return new Table(name, LONG_ROWS, columns);
    }
}
