package dev.batchagg.system;

import static org.assertj.core.api.Assertions.assertThat;

import dev.batchagg.system.Fault.Call;
import dev.batchagg.system.Fault.Caller;
import dev.batchagg.system.Fault.Effect;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.commons.io.FileUtils;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A run that replaces yesterday's result, and meets a fault: one of the two results is there, whole. */
class PublishingIT {
    @TempDir
    Path folder;

    private Path output;
    private Path input;
    private Result yesterday;
    private Result today;

    @BeforeEach
    void publishYesterdaysResult() throws Exception {
        yesterday = Events.undisturbed(folder, 1);
        today = Events.undisturbed(folder, 2);
        assertThat(today).isNotEqualTo(yesterday);
        output = folder.resolve("out");
        input = Events.write(folder, 2);
        Child.launch(folder, Events.job(Events.write(folder, 1), output))
                .await()
                .expect(0);
    }

    private List<String> replacing(String... more) {
        return Child.join(Events.job(Fault.via(input), Fault.via(output), "--overwrite"), List.of(more));
    }

    private void assertOnlyTheResultIsLeft(Result expected) throws IOException {
        assertThat(Result.in(output)).isEqualTo(expected);
        assertThat(output.toFile().list()).containsExactlyInAnyOrder("result", "result_baddata");
    }

    @Test
    void theDriverIsKilledAtEachStep() throws Exception {
        Path original = output;
        Set<Result> seen = new HashSet<>();
        for (int step = 0; ; step++) {
            output = folder.resolve("step-" + step);
            FileUtils.copyDirectory(original.toFile(), output.toFile());
            new Fault(Call.MOVE, Caller.ANY, step, Effect.KILL).set(folder);
            Child.Ended ended = Child.launch(folder, replacing()).await();
            if (!Fault.struck(folder)) {
                ended.expect(0);
                break;
            }
            ended.expect(Fault.KILLED);
            // Without --overwrite the next run is refused, but first it puts things right.
            Child.launch(folder, Events.job(input, Fault.via(output))).await().expect(2);
            Result found = Result.in(output);
            assertThat(found).as("after step %d", step).isIn(yesterday, today);
            seen.add(found);
        }
        assertThat(seen).containsExactlyInAnyOrder(yesterday, today);
        assertOnlyTheResultIsLeft(today);
    }

    @Test
    void theOutputsDiskIsFull() throws Exception {
        new Fault(Call.CLOSE, Caller.TASK, 1, Effect.NO_SPACE).set(folder);

        assertThat(Child.launch(folder, replacing()).await().expect(1).err()).contains("No space left on device");
        assertOnlyTheResultIsLeft(yesterday);
    }

    @Test
    void theShufflesDiskIsFull() throws Exception {
        // No file may grow past 100 blocks, of 512 or 1024 bytes.
        // The shuffle's is the first to try, with no memory to wait in.
        List<String> limit = List.of("sh", "-c", "ulimit -f 100 && exec \"$@\"", "sh");
        List<String> command = Child.launcher(
                List.of("-Xmx1g"),
                replacing(
                        "--spark-conf",
                        "spark.local.dir=" + folder.resolve("local"),
                        "--spark-conf",
                        "spark.memory.storageFraction=0"));

        Child.Ended ended =
                new Child(folder, Map.of(), Child.join(limit, command)).await().expect(1);

        assertThat(ended.err()).contains("File too large", "spark.local.dir");
        assertOnlyTheResultIsLeft(yesterday);
    }

    @Test
    void theInputChangesDuringTheRun() throws Exception {
        new Fault(Call.OPEN, Caller.TASK, Effect.STALL).set(folder);
        try (Child run = Child.launch(folder, replacing())) {
            Fault.awaitStrike(folder, run);
            Files.writeString(input, Events.csv(3) + Events.csv(4));
            Fault.release(folder);

            assertThat(run.await().expect(3).err()).contains(input.getFileName().toString(), "changed");
        }
        assertOnlyTheResultIsLeft(yesterday);
    }

    @Test
    void ofTwoRunsToOneNewOutputOnlyOneSucceeds() throws Exception {
        output = folder.resolve("contested");
        new Fault(Call.CLOSE, Caller.TASK, Effect.STALL).set(folder);
        try (Child first = Child.launch(folder, Events.job(input, Fault.via(output)))) {
            Fault.awaitStrike(folder, first);
            Child.Ended second = Child.launch(folder, Events.job(Events.write(folder, 1), Fault.via(output)))
                    .await();
            Fault.release(folder);

            first.await().expect(second.status() == 0 ? 2 : 0);
            assertOnlyTheResultIsLeft(second.status() == 0 ? yesterday : today);
        }
    }
}
