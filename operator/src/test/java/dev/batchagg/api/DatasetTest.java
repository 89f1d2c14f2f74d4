package dev.batchagg.api;

import static org.apache.spark.sql.functions.col;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.holdenkarau.spark.testing.JavaDataFrameSuiteBase;
import dev.batchagg.cluster.Progress;
import dev.batchagg.error.InvalidJobException;
import dev.batchagg.error.RefusedDataException;
import dev.batchagg.sql.SparkRun;
import dev.batchagg.summary.Summary;
import dev.batchagg.tuning.Host;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.atomic.AtomicLong;
import org.apache.spark.MapOutputTrackerMaster;
import org.apache.spark.SparkConf;
import org.apache.spark.api.java.function.MapFunction;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Encoders;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.api.java.UDF0;
import org.apache.spark.sql.api.java.UDF2;
import org.apache.spark.sql.functions;
import org.apache.spark.sql.types.DataTypes;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import scala.Tuple2;

class DatasetTest {
    private static final JavaDataFrameSuiteBase SUITE = new JavaDataFrameSuiteBase() {
        @Override
        public SparkConf conf() {
            return Sessions.conf();
        }

        @Override
        public boolean enableHiveSupport() {
            return false;
        }
    };
    private static final String PARTITIONS = "spark.sql.shuffle.partitions";
    private static final AtomicLong CALLS = new AtomicLong();
    private static SparkSession spark;

    @TempDir
    Path folder;

    @BeforeAll
    static void start() {
        SUITE.runBefore();
        spark = SUITE.spark();
    }

    @AfterAll
    static void stop() {
        JavaDataFrameSuiteBase.runAfterClass();
        spark.stop();
    }

    private static Dataset<Row> sales() {
        return spark.sql("select * from values ('a', 1, 'x \"y\"\nz'), ('a', 4, ''), ('b', 7, null), ('b', null, ''),"
                + " (null, 2, 'p,\\nq') as t(shop, units, note)");
    }

    @Test
    void givesTheResultTheRemovedRowsAndTheSummary() {
        try (BatchAggResult run = BatchAgg.job()
                .groupBy("shop")
                .sum("units")
                .median("units")
                .orderBy("shop")
                .writeBadData()
                .run(sales())) {
            Dataset<Row> expected = spark.sql("select * from values ('a', 2L, 5L, 2.5D), ('b', 1L, 7L, 7D)"
                    + " as t(shop, group_size, units_sum, units_median)");
            assertThat(run.result().schema()).isEqualTo(expected.schema().asNullable());
            assertThat(run.result().collectAsList()).isEqualTo(expected.collectAsList());
            assertThat(run.removedRows().select("shop", "note", "_column").collectAsList())
                    .map(Row::toString)
                    .containsExactlyInAnyOrder("[b,,units]", "[null,p,\nq,shop]");
            assertThat(run.summary().rows()).isEqualTo(new Summary.Rows(3, 0, 2, 0));
        }
    }

    @Test
    void rowsAndColumnarBatchesGiveWhatFilesDo() {
        Dataset<Row> rows = spark.range(0, 9000, 1, 2)
                .selectExpr(
                        "if(id % 11 = 0, null, concat('ké', id % 3)) k",
                        "string(id % 5000) many",
                        "id % 2 = 0 flag",
                        "tinyint(id % 100) tiny",
                        "smallint(id) small",
                        "int(id) whole",
                        "id",
                        "float(id / 8) single",
                        "if(id % 7 = 0, double('NaN'), -id / 3) real",
                        "cast(id / 100 as decimal(9,2)) cents",
                        "cast(id * 1e20 as decimal(38,4)) huge",
                        "date_add(date'1500-01-01', int(id)) day",
                        "timestamp_micros(id * 1001) instant",
                        "timestamp_ntz'2024-03-31 02:30:00' wall",
                        "binary(string(id)) bytes",
                        "named_struct('b', id % 9, 'c', named_struct('d', id)) a",
                        "array(string(id % 2), null, 'z') tags",
                        "map('unused', id) unused");
        String path = folder.resolve("all").toString();
        rows.write().parquet(path);
        BatchAgg job = BatchAgg.job()
                .groupBy("k", "tags")
                .option("nulls", "skip")
                .max("many,tiny,small,whole,id,single,real,cents,huge,day,instant,wall,a.c.d")
                .sum("real,cents,huge,a.b")
                .distinct("many,flag,bytes")
                .median("single");
        try (BatchAggResult files = job.run(spark, path);
                BatchAggResult fromRows = job.run(rows);
                BatchAggResult fromBatches = job.run(spark.read().parquet(path));
                BatchAggResult flat = BatchAgg.job()
                        .groupBy("k")
                        .sum("whole,id,real")
                        .distinct("many")
                        .run(spark.read().parquet(path));
                BatchAggResult flatFiles = BatchAgg.job()
                        .groupBy("k")
                        .sum("whole,id,real")
                        .distinct("many")
                        .run(spark, path)) {
            assertThat(files.result().collectAsList()).hasSize(12);
            assertSame(fromRows, files);
            assertSame(fromBatches, files);
            assertSame(flat, flatFiles);
        }
    }

    private static void assertSame(BatchAggResult actual, BatchAggResult expected) {
        assertThat(actual.result().schema()).isEqualTo(expected.result().schema());
        assertThat(actual.result().collectAsList())
                .containsExactlyInAnyOrderElementsOf(expected.result().collectAsList());
    }

    @Test
    void computesOnlyTheColumnsThatItNeeds() {
        Dataset<Row> rows = spark.range(5).selectExpr("id `a.b`", "raise_error('computed') x", "1 twice", "2 twice");
        try (BatchAggResult sum = BatchAgg.job().sum("a.b").run(rows);
                BatchAggResult count = BatchAgg.job().aggregate("count(*) as n").run(rows)) {
            assertThat(sum.result().first()).hasToString("[5,10]");
            assertThat(count.result().first()).hasToString("[5,5]");
        }
    }

    @Test
    void leavesTheSessionAloneAndRemovesItsFiles() {
        spark.sparkContext().setJobGroup("mine", "my work", false);
        Object settings = spark.conf().getAll();
        Object properties = spark.sparkContext().getLocalProperties().clone();
        BatchAggResult run = BatchAgg.job().sum("units").run(sales());
        assertThat(spark.conf().getAll()).isEqualTo(settings);
        assertThat(spark.sparkContext().getLocalProperties()).isEqualTo(properties);
        Path file = Path.of(URI.create(run.result().inputFiles()[0]));
        assertThat(file).exists();
        run.close();
        assertThat(file).doesNotExist();
        assertThatThrownBy(run::result).hasMessageContaining("closed");
    }

    @Test
    void startsAgainIfALostPartitionMayHaveChanged() {
        var next = functions
                .udf((UDF0<Long>) () -> CALLS.incrementAndGet(), DataTypes.LongType)
                .asNondeterministic();
        Column text = col("id").cast("string").as("text");
        Dataset<Row> rows = inManyTasks(
                spark.range(0, 10, 1, 1).select(next.apply().as("n"), text).where(col("n").gt(4)));
        Progress loser = losing(1);
        try (SparkRun run = new SparkRun(spark, Host.parse("--min", "n", "--distinct", "text"))) {
            Summary summary = run.run(rows).keptBy(run).execute(tuning -> tuning.startCluster(loser));
            // The first pass kept 6 rows, and the second was Spark's.
            assertThat(summary.rows().used()).isEqualTo(10);
            assertThat(run.result(summary).first()).hasToString("[10,21,10]");
        }
    }

    /** Adds empty partitions, since the shuffle of few tasks stays in the process and cannot be lost. */
    private static Dataset<Row> inManyTasks(Dataset<Row> rows) {
        return rows.union(spark.range(0, 256, 1, 256).where("id < 0").selectExpr("id", "''"));
    }

    /** Loses all shuffle output each time that the reading ends, so many times. */
    private static Progress losing(int times) {
        AtomicLong readings = new AtomicLong();
        return new Progress() {
            @Override
            public void update(String stage, double share) {}

            @Override
            public void end(String stage) {
                if (stage.equals("Reading") && readings.incrementAndGet() <= times) {
                    var tracker =
                            (MapOutputTrackerMaster) spark.sparkContext().env().mapOutputTracker();
                    tracker.removeOutputsOnExecutor("driver");
                }
            }
        };
    }

    /** Ten rows from a join. Each pass changes them in its own way. */
    private static Dataset<Row> joined(UDF2<Long, Long, Long> ofIdAndPass) {
        CALLS.set(0);
        MapFunction<Row, Tuple2<Long, String>> change = row -> {
            long n = ofIdAndPass.call(row.getLong(0), CALLS.getAndIncrement() / 10);
            return new Tuple2<>(n, String.valueOf(n));
        };
        return inManyTasks(spark.range(10)
                .join(spark.range(20).hint("merge"), "id")
                .repartition(1)
                .map(change, Encoders.tuple(Encoders.LONG(), Encoders.STRING()))
                .toDF("n", "text"));
    }

    private static String sumAfterLosses(Dataset<Row> rows, int losses) {
        try (SparkRun run = new SparkRun(spark, Host.parse("--sum", "n", "--distinct", "text"))) {
            Progress loser = losing(losses);
            return run.result(run.run(rows).keptBy(run).execute(tuning -> tuning.startCluster(loser)))
                    .first()
                    .toString();
        }
    }

    @Test
    void acceptsALostPartitionWithTheSameRowsInAnotherOrder() {
        assertThat(sumAfterLosses(joined((id, pass) -> (id + 3 * pass) % 10), 4))
                .isEqualTo("[10,45,10]");
        assertThat(CALLS).hasValue(20);
    }

    @Test
    void startsAgainIfALostPartitionHasAsManyRowsButOthers() {
        // The second pass is Spark's, and the third is the new run's.
        assertThat(sumAfterLosses(joined((id, pass) -> id == 0 ? 10 * pass : id), 1))
                .isEqualTo("[10,65,10]");
    }

    private static int partitions(Dataset<Row> rows) {
        try (BatchAggResult run = BatchAgg.job().groupBy("k").run(rows)) {
            return run.summary().tuned().stream()
                    .filter(setting -> setting.name().equals(PARTITIONS))
                    .mapToInt(setting -> Integer.parseInt(setting.value()))
                    .sum();
        }
    }

    @Test
    void choosesPartitionsForTheRowsThatComeOutUnlessTheSessionHasANumber() {
        try {
            spark.conf().unset(PARTITIONS);
            assertThat(partitions(spark.sql("select id k from range(1000)"))).isOne();
            assertThat(partitions(spark.sql("select a.id k from range(20) a join range(20) b using (id)")))
                    .isOne();
            assertThat(partitions(spark.sql("select a.id + b.id k from range(600) a, range(600) b")))
                    .isEqualTo(4);
            assertThat(partitions(spark.sql(
                            "select a.id + b.id k from range(600) a join range(600) b on a.id % 2 = b.id % 2")))
                    .isEqualTo(4);
            assertThat(partitions(spark.sql("select explode(sequence(0, id)) k from range(9)")))
                    .isGreaterThan(2);
            // Only the finished shuffle shows how few these are.
            assertThat(partitions(spark.sql("select /*+ repartition(2) */ id k from range(300000) where id < 9")))
                    .isOne();
            spark.conf().set(PARTITIONS, "7");
            assertThat(partitions(spark.sql("select id k from range(9)"))).isEqualTo(7);
        } finally {
            spark.conf().set(PARTITIONS, "2");
        }
    }

    @Test
    void readsBackAPublishedFolderAndMergesStates() throws IOException {
        BatchAgg job = BatchAgg.job()
                .groupBy("shop")
                .sum("units")
                .option("save-state", "true")
                .writeBadData();
        Path out = Files.createDirectory(folder.resolve("out [1]"));
        try (BatchAggResult one = job.output(out.toString(), "one")
                        .option("partition-by", "shop")
                        .run(sales());
                BatchAggResult two = job.output(out.toString(), "two")
                        .option("format", "csv")
                        .run(sales());
                BatchAggResult json = job.output(out.toString(), "json")
                        .option("format", "jsonl")
                        .run(sales());
                BatchAggResult both = BatchAgg.job().merge(spark, out + "/one", out + "/two")) {
            assertSame(one, two);
            assertSame(one, json);
            assertThat(one.removedRows().count()).isEqualTo(2);
            assertThat(both.result().collectAsList())
                    .map(Row::toString)
                    .containsExactlyInAnyOrder("[a,4,10]", "[b,2,14]");
        }
    }

    @Test
    void explainsWhatItRefuses() {
        assertThatThrownBy(() -> BatchAgg.job().option("medain", "x")).hasMessageContaining("Did you mean \"median\"");
        assertThatThrownBy(() -> BatchAgg.job().sum("unit").run(sales()))
                .isInstanceOf(InvalidJobException.class)
                .hasMessageContainingAll("the Dataset", "Did you mean \"units\"");
        assertThatThrownBy(() -> BatchAgg.job().sum("units").maxBadRows(0).run(sales()))
                .isInstanceOf(RefusedDataException.class);
        assertThatThrownBy(() -> BatchAgg.job().distinct("s").run(spark.sql("select string(x'ff') s")))
                .isInstanceOf(RefusedDataException.class)
                .hasMessageContaining("not UTF-8");
    }

    @Test
    void skipsPartitionsByOurOwnReadingOfTheirValues() {
        String path = folder.resolve("events").toString();
        spark.sql(Pruning.EVENTS + " union all select 12, 12, null, 'soon'")
                .write()
                .partitionBy("day")
                .parquet(path);
        Dataset<Row> events = spark.read().parquet(path);
        assertThat(Pruning.counts(events, "--where", "day = '2024-01-02' and id > 4"))
                .isEqualTo("2 0 1 1");
        assertThat(Pruning.counts(events, "--time-column", "day", "--interval", "2024-01-02/P1D"))
                .isEqualTo("3 1 1 0");
        assertThat(Pruning.counts(events, "--rename", "day=d", "--null-value", "soon", "--where", "d is null"))
                .isEqualTo("1 0 0 0");
        assertThat(Pruning.counts(events, "--derive", "right(day, 1) as n", "--param", "n=3", "--where", "n = :n"))
                .isEqualTo("4 0 0 0");
        assertThat(Pruning.counts(events, "--where", "day = '2023-01-01'")).isEqualTo("0 0 0 0");
        assertThat(Pruning.counts(events, "--where", "day = 'soon' or id = 0")).isEqualTo("2 0 0 11");

        Dataset<Row> ids = spark.range(2, 6).toDF("id");
        assertThat(Pruning.counts(events.join(ids, "id"), "--where", "day = '2024-01-01'"))
                .isEqualTo("2 0 0 0");
        Dataset<Row> outer = ids.join(events, "id", "left").selectExpr("id units", "day");
        assertThat(Pruning.counts(outer, "--where", "day is null or day = '2024-01-01'"))
                .isEqualTo("2 0 0 2");
        assertThat(Pruning.counts(spark.sql(Pruning.EVENTS), "--where", "day = '2024-01-01'"))
                .isEqualTo("4 0 0 8");
    }
}
