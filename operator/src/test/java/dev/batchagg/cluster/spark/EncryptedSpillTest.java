package dev.batchagg.cluster.spark;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.batchagg.cluster.Capacity;
import dev.batchagg.cluster.Cluster;
import dev.batchagg.cluster.Cluster.Stage;
import dev.batchagg.cluster.ClusterContract;
import dev.batchagg.cluster.ClusterContract.Sender;
import dev.batchagg.cluster.Progress;
import dev.batchagg.cluster.Task;
import dev.batchagg.cluster.TaskScope;
import dev.batchagg.memory.SpillFile;
import dev.batchagg.tuning.Tuning;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.spark.SparkContext;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** An open spill has no name in its folder, so these tests find it among the process's descriptors. */
@EnabledOnOs(OS.LINUX)
class EncryptedSpillTest {
    private static final String VALUE = "x".repeat(1000);

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void nothingOnLocalDiskShowsAValueIfSparkEncrypts(boolean encrypted) throws IOException {
        SparkContext context = Tuning.startContext(Map.of(
                "spark.master", "local[1]",
                "spark.io.encryption.enabled", String.valueOf(encrypted),
                "spark.log.level", "OFF"));
        Capacity capacity = new Capacity(1, 1 << 20);
        Configuration hadoop = new Configuration(false);
        try (Cluster cluster = new SparkCluster(context, capacity, hadoop, Progress.NONE).owningContext();
                Cluster holding = new SparkCluster(context, capacity, hadoop, Progress.NONE).holdingPieces()) {
            List<Sender> sender = List.of(new Sender('x', 1, VALUE.length()));
            cluster.shuffle(ClusterContract.ALONE, sender, 1);
            Cluster.Shuffle<String> small = holding.shuffle(ClusterContract.ALONE, sender, 1);
            List<Task<String>> task = List.of(EncryptedSpillTest::spill);

            // The reader of a small shuffle runs on a thread of the driver.
            for (Stage stage : List.of(ClusterContract.ALONE, new Stage("reading", small))) {
                String spilled = holding.run(stage, task).get(0);
                assertThat(spilled).hasSameSizeAs(VALUE);
                assertThat(spilled.contains("xxxxxxxx")).isNotEqualTo(encrypted);
            }
            StringBuilder shuffled = new StringBuilder();
            try (Stream<Path> files = Files.walk(SparkWorkspace.localDisk(context.env(), 0, bytes -> {})
                    .folder()
                    .get())) {
                for (Path file : files.filter(Files::isRegularFile).toList()) {
                    shuffled.append(Files.readString(file, ISO_8859_1));
                }
            }
            assertThat(shuffled.length()).isGreaterThan(VALUE.length());
            assertThat(shuffled.toString().contains("xxxxxxxx")).isNotEqualTo(encrypted);
        }
    }

    /** Spills the value, and returns what is on the disk. */
    private static String spill(TaskScope scope) throws IOException {
        try (SpillFile spill = new SpillFile(scope.workspace())) {
            spill.append(0, VALUE.getBytes(ISO_8859_1));
            assertThat(new String(spill.pieces(0).iterator().next(), ISO_8859_1))
                    .isEqualTo(VALUE);
            Path file = openFileIn(scope.workspace().disk().folder().get());
            assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(file)))
                    .isEqualTo("rw-------");
            return Files.readString(file, ISO_8859_1);
        }
    }

    private static Path openFileIn(Path folder) throws IOException {
        Path real = folder.toRealPath();
        try (Stream<Path> descriptors = Files.list(Path.of("/proc/self/fd"))) {
            return descriptors
                    .filter(descriptor -> leadsInto(descriptor, real))
                    .findFirst()
                    .orElseThrow();
        }
    }

    private static boolean leadsInto(Path descriptor, Path folder) {
        try {
            return Files.readSymbolicLink(descriptor).startsWith(folder);
        } catch (IOException closedMeanwhile) {
            return false;
        }
    }
}
