package dev.batchagg.cluster.spark;

import static org.assertj.core.api.Assertions.assertThat;

import dev.batchagg.cluster.Capacity;
import dev.batchagg.cluster.Cluster;
import dev.batchagg.cluster.Cluster.Shuffle;
import dev.batchagg.cluster.Cluster.Stage;
import dev.batchagg.cluster.ClusterContract;
import dev.batchagg.cluster.Progress;
import dev.batchagg.cluster.ShuffleTask;
import dev.batchagg.cluster.Task;
import dev.batchagg.cluster.TaskScope;
import dev.batchagg.tuning.Tuning;
import dev.batchagg.wire.PieceSink;
import java.io.IOException;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.spark.SparkContext;
import org.apache.spark.TaskContext;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** A local context whose shuffles stay in the process. */
class HeldPiecesTest extends ClusterContract {
    private static final List<Task<String>> READER =
            List.of(scope -> describe(scope.read(0)) + (TaskContext.get() == null ? "" : " on Spark"));

    private static SparkContext context;

    @BeforeAll
    static void start() {
        context = Tuning.startContext(Map.of("spark.master", "local[2,3]", "spark.log.level", "OFF"));
    }

    @AfterAll
    static void stop() {
        context.stop();
    }

    @Override
    protected Cluster open(Configuration hadoop, Progress progress) {
        return new SparkCluster(context, new Capacity(2, MEMORY), hadoop, progress).holdingPieces();
    }

    /** Sends the number of its attempt, and then fails the first time. */
    private record Flaky(String report) implements ShuffleTask<String>, ShuffleTask.Steps<String> {
        @Override
        public Steps<String> start(TaskScope scope) {
            return this;
        }

        @Override
        public boolean step(PieceSink sink) throws IOException {
            sink.accept(0, new byte[] {(byte) TaskContext.get().attemptNumber()});
            if (TaskContext.get().attemptNumber() == 0) {
                throw new IOException("Connection reset");
            }
            return false;
        }

        @Override
        public void close() {}
    }

    @Test
    void thePiecesOfAFailedAttemptAreNotRead() {
        Shuffle<String> shuffle = cluster.shuffle(ALONE, List.of(new Flaky("done")), 1);

        assertThat(cluster.run(new Stage("read", shuffle), READER)).containsExactly("1x1");
    }

    @Test
    void oneTaskReadsASmallShuffleWithoutSparkUnlessItGrows() {
        Shuffle<String> shuffle = cluster.shuffle(ALONE, List.of(new Sender(1, 2, 10), new Sender(2, 1, 20)), 2);

        assertThat(cluster.run(new Stage("read", shuffle), READER)).containsExactly("1x10 2x20");
        assertThat(cluster.run(new Stage("read", shuffle, true), READER)).containsExactly("1x10 2x20 on Spark");
    }

    @Test
    void theShuffleOfManyTasksIsSparks() {
        Shuffle<String> shuffle = cluster.shuffle(ALONE, Collections.nCopies(257, new Sender(1, 1, 1)), 1);

        assertThat(cluster.run(new Stage("read", shuffle), READER)).containsExactly("1x1 ".repeat(257) + "on Spark");
    }

    @Test
    void sparkKnowsOfTheMemoryUntilTheJobEnds() {
        int length = 600_000;
        cluster.shuffle(ALONE, List.of(new Sender(1, 1, length)), 1);
        long held = context.env().memoryManager().storageMemoryUsed();

        cluster.close();

        assertThat(context.env().memoryManager().storageMemoryUsed()).isLessThanOrEqualTo(held - length);
    }
}
