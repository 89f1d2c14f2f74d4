package dev.batchagg.sql;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.batchagg.cluster.spark.Pipelines;
import dev.batchagg.memory.SpillChannel;
import dev.batchagg.memory.Workspace;
import dev.batchagg.sql.Extended.Answer;
import java.io.File;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;
import org.apache.spark.SparkConf;
import org.apache.spark.SparkContext;
import org.apache.spark.rdd.RDD;
import org.apache.spark.scheduler.SparkListener;
import org.apache.spark.scheduler.SparkListenerJobStart;
import org.apache.spark.scheduler.SparkListenerTaskEnd;
import org.apache.spark.scheduler.SparkListenerTaskStart;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.execution.ExtendedMode$;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The extension's tasks in a few megabytes of memory: when they start, how they stop, and what they leave behind. */
@Timeout(600)
class ExtensionTasksTest {
    /** Every number below a million once, out of order. */
    private static final String NUMBERS = "(select id * 1000000007 % 1000000 as n from range(0, 1000000, 1, 2))";

    private static final AtomicInteger JOBS = new AtomicInteger();
    private static final AtomicInteger RUNNING_TASKS = new AtomicInteger();
    private static SparkContext context;
    private static Extended session;

    @BeforeAll
    static void start() {
        context = new SparkContext(new SparkConf()
                .setMaster("local[2]")
                .setAppName("small")
                .set("spark.driver.host", "127.0.0.1")
                .set("spark.ui.enabled", "false")
                .set("spark.log.level", "OFF")
                .set("spark.sql.extensions", BatchAggExtensions.class.getName())
                .set(
                        "spark.memory.fraction",
                        Double.toString(16e6 / Runtime.getRuntime().maxMemory()))
                // Otherwise Spark quietly takes back what a task forgot.
                .set("spark.unsafe.exceptionOnMemoryLeak", "true"));
        context.addSparkListener(new SparkListener() {
            @Override
            public void onJobStart(SparkListenerJobStart job) {
                JOBS.incrementAndGet();
            }

            @Override
            public void onTaskStart(SparkListenerTaskStart task) {
                RUNNING_TASKS.incrementAndGet();
            }

            @Override
            public void onTaskEnd(SparkListenerTaskEnd task) {
                RUNNING_TASKS.decrementAndGet();
            }
        });
        session = new Extended();
    }

    @AfterAll
    static void stop() {
        session.close();
    }

    @AfterEach
    void nothingIsLeft() throws Exception {
        context.listenerBus().waitUntilEmpty();
        while (RUNNING_TASKS.get() > 0) {
            Thread.sleep(10);
        }
        assertThat(spillFolders()).isEmpty();
        assertThat(context.env().memoryManager().executionMemoryUsed()).isZero();
    }

    private static List<File> spillFolders() {
        return Stream.of(context.env().blockManager().diskBlockManager().localDirs())
                .flatMap(disk -> Stream.of(disk.listFiles((parent, name) -> name.startsWith("batchagg-"))))
                .toList();
    }

    private static int jobs() throws Exception {
        context.listenerBus().waitUntilEmpty();
        return JOBS.get();
    }

    @Test
    void noJobStartsUntilRowsAreAskedFor(@TempDir Path folder) throws Exception {
        session.spark.range(0, 100, 1, 2).write().mode("overwrite").parquet(folder.toString());
        session.spark.read().parquet(folder.toString()).createOrReplaceTempView("files");
        int before = jobs();

        for (String source : List.of("files", "range(100)")) {
            Dataset<Row> query = session.spark.sql("select id % 7, median(id) from " + source + " group by 1");
            assertThat(query.queryExecution().explainString(ExtendedMode$.MODULE$))
                    .contains("BatchAgg");
            assertThat(query.queryExecution().toRdd().partitions()).isNotEmpty();
        }

        assertThat(jobs()).isEqualTo(before);
    }

    /** Each task of a write would make a file. */
    @Test
    void fewGroupsAreFinishedByOneTask() {
        String sql = "select n % {groups}, sum(xxhash64(n) div 8) from " + NUMBERS + " group by 1";

        assertThat(tasks(sql.replace("{groups}", "50"))).isEqualTo(1);
        assertThat(tasks(sql.replace("{groups}", "500000"))).isEqualTo(2);
        assertThat(session.with(
                        Map.of("spark.sql.adaptive.enabled", "false"), () -> tasks(sql.replace("{groups}", "50"))))
                .isEqualTo(3);
    }

    private static int tasks(String sql) {
        return session.spark.sql(sql).queryExecution().toRdd().getNumPartitions();
    }

    @Test
    void aLargeGroupSpills() {
        Answer answer = session.answer("select median(n), count(distinct n) from " + NUMBERS);

        assertThat(answer.rows()).containsExactly(List.of(499_999.5, 1_000_000L));
        assertThat(answer.metric("numInputRows")).isEqualTo(1_000_000);
        assertThat(answer.metric("numOutputRows")).isEqualTo(1);
        assertThat(List.of("spillSize", "dataSize", "aggTime", "finalAggTime"))
                .allSatisfy(name -> assertThat(answer.metric(name)).as(name).isPositive());
    }

    @Test
    void manyGroupsSpill() {
        Answer answer = session.answer("select count(*), count_if(middle = 2 * k + 0.5) from"
                + " (select n div 2 as k, median(n) as middle from " + NUMBERS + " group by 1)");

        assertThat(answer.rows()).containsExactly(List.of(500_000L, 500_000L));
        assertThat(answer.metric("spillSize")).isPositive();
    }

    @Test
    void aLimitStopsEarly() {
        Answer answer = session.answer("select n div 2, median(n) from " + NUMBERS + " group by 1 limit 3");

        assertThat(answer.rows()).hasSize(3).allMatch(row -> row.get(1).equals(2 * (long) row.get(0) + 0.5));
        assertThat(answer.metric("numOutputRows")).isLessThan(100);
        assertThat(answer.metric("spillSize")).isPositive();
    }

    @Test
    void cancellingStopsAQueryThatWouldNeverEnd() throws Exception {
        cancelOnceItSpills(() -> session.spark
                .sql("select median(xxhash64(id)) from range(0, 1000000000000000, 1, 1)")
                .collect());
    }

    /** As when the final aggregation works on one large group. */
    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void cancellingStopsWorkBetweenTwoRecords(boolean isOnDisk) throws Exception {
        RDD<Object> records = Pipelines.after(context.range(0, 1, 1, 1), Object.class, 1 << 20, endless(isOnDisk));

        cancelOnceItSpills(records::count);
    }

    private static Pipelines.Step<Object, Object> endless(boolean isOnDisk) {
        return (input, workspace) -> new Pipelines.Output<>() {
            @Override
            public Object next() {
                try (SpillChannel disk = new SpillChannel(workspace.disk());
                        Workspace.Reservation memory = workspace.reserve()) {
                    while (true) {
                        if (isOnDisk) {
                            disk.append(new byte[1], 1);
                        } else {
                            memory.resize(1);
                        }
                        LockSupport.parkNanos(1_000_000);
                    }
                }
            }

            @Override
            public void close() {}
        };
    }

    private static void cancelOnceItSpills(Runnable job) throws InterruptedException {
        CompletableFuture<Void> running = CompletableFuture.runAsync(
                () -> {
                    context.setJobGroup("doomed", "", false);
                    job.run();
                },
                work -> new Thread(work).start());
        while (spillFolders().isEmpty() && !running.isDone()) {
            Thread.sleep(10);
        }

        context.cancelJobGroup("doomed");

        assertThatThrownBy(running::join).hasMessageContaining("cancelled");
    }
}
