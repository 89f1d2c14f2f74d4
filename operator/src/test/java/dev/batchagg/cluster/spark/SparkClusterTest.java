package dev.batchagg.cluster.spark;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.batchagg.cluster.Capacity;
import dev.batchagg.cluster.Cluster;
import dev.batchagg.cluster.Cluster.Shuffle;
import dev.batchagg.cluster.Cluster.Stage;
import dev.batchagg.cluster.ClusterContract;
import dev.batchagg.cluster.Progress;
import dev.batchagg.cluster.ShuffleTask;
import dev.batchagg.cluster.Task;
import dev.batchagg.cluster.TaskScope;
import dev.batchagg.error.InvalidJobException;
import dev.batchagg.error.RefusedDataException;
import dev.batchagg.tuning.Tuning;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.locks.LockSupport;
import org.apache.hadoop.conf.Configuration;
import org.apache.spark.SparkContext;
import org.apache.spark.TaskContext;
import org.apache.spark.scheduler.SparkListener;
import org.apache.spark.scheduler.SparkListenerStageSubmitted;
import org.apache.spark.util.AccumulatorV2;
import org.apache.spark.util.LongAccumulator;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

class SparkClusterTest extends ClusterContract {
    private static SparkContext context;

    /** With retries, Kryo and memory off the heap, as a caller's context may have. */
    @BeforeAll
    static void start() {
        context = Tuning.startContext(Map.of(
                "spark.master", "local[2,3]",
                "spark.serializer", "org.apache.spark.serializer.KryoSerializer",
                "spark.kryo.registrationRequired", "true",
                "spark.memory.offHeap.enabled", "true",
                "spark.memory.offHeap.size", "64m",
                "spark.log.level", "OFF"));
    }

    @AfterAll
    static void stop() {
        context.stop();
    }

    @Override
    protected Cluster open(Configuration hadoop, Progress progress) {
        return new SparkCluster(context, new Capacity(2, MEMORY), hadoop, progress);
    }

    @Test
    void aRetryCountsOnce() {
        ShuffleTask<String> flaky = scope -> {
            if (TaskContext.get().attemptNumber() == 0) {
                throw new IOException("Connection reset");
            }
            return new Sender(1, 1, 10).start(scope);
        };

        Shuffle<String> shuffle = cluster.shuffle(ALONE, List.of(flaky), 1);

        assertThat(shuffle.reports()).containsExactly("task 1");
        assertThat(shuffle.bytes(0)).isEqualTo(10);
    }

    /** Holds the scheduler up between taking a task's outcome and noting where its pieces are. */
    private static final class SlowToMerge extends LongAccumulator {
        private static final long serialVersionUID = 1;

        @Override
        public LongAccumulator copy() {
            return new SlowToMerge();
        }

        @Override
        public void merge(AccumulatorV2<Long, Long> other) {
            LockSupport.parkNanos(300_000_000);
        }
    }

    @Test
    void aRefusedShuffleIsDroppedOnlyOnceTheSchedulerIsDoneWithIt() {
        SlowToMerge slow = new SlowToMerge();
        context.register(slow);
        ShuffleTask<String> refuser = scope -> {
            slow.add(1L);
            TaskContext.get().registerAccumulator(slow);
            throw new RefusedDataException("Cannot read this");
        };

        try (Cluster refused = open(new Configuration(false), (stage, share) -> {})) {
            assertThatThrownBy(() -> refused.shuffle(ALONE, List.of(refuser), 1))
                    .isInstanceOf(RefusedDataException.class);
        }

        assertThat(cluster.run(ALONE, List.<Task<String>>of(scope -> "still running")))
                .containsExactly("still running");
    }

    @Test
    void lostPiecesAreMadeAgain() {
        Shuffle<String> shuffle = cluster.shuffle(ALONE, List.of(new Sender(1, 1, 10), new Sender(2, 1, 20)), 1);
        loseShuffleFiles();

        assertThat(cluster.run(new Stage("read", shuffle), List.<Task<String>>of(scope -> describe(scope.read(0)))))
                .containsExactly("1x10 2x20");
    }

    @Test
    void aRefusalWhileMakingThemAgainFailsTheReader() {
        ShuffleTask<String> once = scope -> {
            if (ATTEMPTS.getAndIncrement() > 0) {
                throw new RefusedDataException("Cannot read a file that has changed");
            }
            return new Sender(1, 1, 10).start(scope);
        };
        Shuffle<String> shuffle = cluster.shuffle(ALONE, List.of(once), 1);
        loseShuffleFiles();

        assertThatThrownBy(() -> cluster.run(
                        new Stage("read", shuffle), List.<Task<String>>of(scope -> describe(scope.read(0)))))
                .isInstanceOf(RefusedDataException.class);
    }

    private static void loseShuffleFiles() {
        context.env().blockManager().diskBlockManager().getAllFiles().foreach(file -> file.delete());
    }

    @Test
    void aRequiredCheckComesBeforeEachTask() {
        cluster.require(scope -> {
            throw new InvalidJobException("Cannot reach the folder");
        });
        assertThatThrownBy(() -> cluster.run(ALONE, List.<Task<Integer>>of(scope -> ATTEMPTS.incrementAndGet())))
                .hasMessage("Cannot reach the folder");
        assertThat(ATTEMPTS).hasValue(0);
    }

    private record Placed(List<String> hosts) implements ShuffleTask<String> {
        @Override
        public Steps<String> start(TaskScope scope) {
            return new Sender(0, 1, 1).start(scope);
        }
    }

    @Test
    void theSchedulerKnowsAStagesNameAndItsTasksHosts() throws Exception {
        List<String> preferences = new CopyOnWriteArrayList<>();
        context.listenerBus().waitUntilEmpty(60_000);
        context.addSparkListener(new SparkListener() {
            @Override
            public void onStageSubmitted(SparkListenerStageSubmitted stage) {
                preferences.add(stage.stageInfo().name());
                stage.stageInfo().taskLocalityPreferences().foreach(hosts -> preferences.add(hosts.mkString(" ")));
            }
        });
        cluster.shuffle(ALONE, List.of(new Placed(List.of("b", "a")), new Placed(List.of())), 1);
        context.listenerBus().waitUntilEmpty(60_000);
        assertThat(preferences).containsExactly("batchagg: alone", "b a", "");
    }

    @Test
    void reservationsAreKnownToSpark() {
        Task<Long> task = scope -> {
            scope.workspace().reserve().resize(MEMORY);
            return TaskContext.get().taskMemoryManager().getMemoryConsumptionForThisTask();
        };

        assertThat(cluster.run(ALONE, List.of(task))).containsExactly(MEMORY);
    }

    @Test
    void theCallersJobGroupCancelsTheStageAndStaysAsItWas() {
        context.setJobGroup("nightly", "the caller's", false);
        new Thread(() -> {
                    awaitSignal();
                    context.cancelJobGroup("nightly");
                })
                .start();

        assertThatThrownBy(() -> cluster.run(ALONE, List.<Task<String>>of(ClusterContract::runForEver)))
                .hasMessageContaining("cancelled");
        assertThat(context.getLocalProperty("spark.job.description")).isEqualTo("the caller's");
        context.clearJobGroup();
    }

    @Test
    void settingsSurviveABroadcast() {
        Configuration hadoop = new Configuration(false);
        hadoop.set("name", "world");
        hadoop.set("greeting", "hello ${name}");
        Broadcasted<HadoopSettings> shared = new Broadcasted<>(context, new HadoopSettings(hadoop));

        assertThat(shared.get().configuration())
                .isNotSameAs(hadoop)
                .isSameAs(shared.get().configuration());
        assertThat(shared.get().configuration().get("greeting")).isEqualTo("hello world");
    }
}
