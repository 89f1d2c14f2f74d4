package dev.batchagg.system;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;

/** A made-up table with dirty and null rows, a job over it, and the result of a run that nothing disturbed. */
final class Events {
    static final int ROWS = 30_000;
    private static final int GROUPS = 700;
    private static final int DIRTY_EVERY = 1000;
    private static final int NULL_EVERY = 250;

    /** Makes about eight tasks of the table. */
    static final List<String> SMALL_SPLITS = List.of(
            "--spark-conf", "spark.sql.files.maxPartitionBytes=100k", "--spark-conf", "spark.sql.shuffle.partitions=5");

    private static final Map<Integer, Result> UNDISTURBED = new HashMap<>();

    private Events() {}

    /** Different seeds give different values in the same rows. */
    static String csv(int seed) {
        Random random = new Random(seed);
        StringBuilder csv = new StringBuilder("page,user,amount,note\n");
        for (int row = 0; row < ROWS; row++) {
            String amount = BigDecimal.valueOf(random.nextInt(), 4).toPlainString();
            if (row % NULL_EVERY == 0) {
                amount = row % DIRTY_EVERY == 0 ? "oops" : "";
            }
            String note = row % 7 == 0 ? "\"two\nlines\"" : "";
            csv.append("p" + row % GROUPS + ",u" + random.nextInt(50) + "," + amount + "," + note + "\n");
        }
        return csv.toString();
    }

    static Path write(Path folder, int seed) throws IOException {
        return Files.writeString(folder.resolve("events-" + seed + ".csv"), csv(seed));
    }

    /** Writes the folders {@code result} and {@code result_baddata}. */
    static List<String> job(Object input, Object outputFolder, String... more) {
        List<String> job =
                new ArrayList<>(List.of("--input", input.toString(), "--output-dir", outputFolder.toString()));
        job.addAll(List.of(("--output-name result --format csv --write-bad-data --group-by page"
                        + " --sum amount --mean amount --stddev amount --median amount --distinct user")
                .split(" ")));
        job.addAll(List.of(more));
        return job;
    }

    static Result undisturbed(Path scratch, int seed) throws Exception {
        if (!UNDISTURBED.containsKey(seed)) {
            Path folder = Files.createTempDirectory(scratch, "undisturbed");
            Child.launch(folder, job(write(folder, seed), folder)).await().expect(0);
            Result result = Result.in(folder);
            long removed = ROWS / NULL_EVERY;
            long dirty = ROWS / DIRTY_EVERY;
            assertThat(result.counts())
                    .containsAllEntriesOf(
                            Map.of("rows_read", (long) ROWS, "rows_dirty", dirty, "rows_null", removed - dirty));
            assertThat(result.rows()).hasSize(GROUPS);
            assertThat(result.badRows()).hasSize((int) removed);
            UNDISTURBED.put(seed, result);
        }
        return UNDISTURBED.get(seed);
    }
}
