package dev.batchagg.cli;

import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.hadoop.fs.FileUtil;

/** Runs a few tiny jobs, so that the JVM can archive the classes which real ones will load. */
public final class Rehearsal {
    private static final String ROWS = """
            time,key,tags,value
            2024-01-01T10:00:00Z,a,x|y,1.5
            2024-01-01T11:00:00Z,a,x,0.33333333333333331
            2024-01-02T11:00:00Z,"b",y,2
            2024-01-02T12:00:00Z,b,y,none of these
            """;
    private static final String ALL_EIGHT = " --group-by key --max value --min value --sum value --mean value"
            + " --variance value --stddev value --distinct value --median value";

    /** Arguments have spaces between them; a plus stands for a space, and a tilde for the folder. */
    private static final List<String> PLAIN_JOBS = List.of(
            "--input ~/in.csv" + ALL_EIGHT,
            "--job ~/job.yaml --input ~/in.csv --sum @numeric --summary ~/summary.json",
            "columns --input ~/in.csv --json",
            "--input ~/in.csv --output-dir ~ --output-name parquet --write-bad-data --save-state" + ALL_EIGHT,
            "merge --input ~/parquet --output-dir ~ --output-name avro --format avro",
            "--input ~/avro --group-by key --sum value_sum",
            "--input ~/parquet --group-by key --sum value_sum --order-by key --limit 1",
            "--input ~/parquet --group-by key --max value_mean --output ~/one.csv.gz",
            "--input ~/one.csv.gz --group-by key --max value_mean_max --output ~/one.jsonl",
            "--input ~/in.csv --types time:string --group-by key,time --output ~/one.parquet",
            "--input ~/one.jsonl --group-by key",
            "--input ~/in.csv --time-column time --granularity day --mean value");

    private static final List<String> JOBS_WITH_SPARKS_CLASSES = List.of(
            "--input ~/in.csv --time-column time --granularity day --multi-value tags --group-by tags --where value>0"
                    + " --aggregate sum(value)/count(*)+as+mean --order-by mean --limit 1",
            "--input ~/in.csv --derive case+when+value>1+then+round(value*2,1)+else+cast(value+as+int)+end+as+twice"
                    + " --group-by hour(time)+as+hour,upper(trim(key))+as+name,date_format(time,'yyyy')+as+year --param since=2024-01-01"
                    + " --where time>=:since+and+key+in+('a','b')+and+tags+like+'%y' --aggregate sum(twice)+filter+(where+value>1)+as+total --having total>0",
            "--input ~/in.csv --spark-conf spark.master=local[2]" + ALL_EIGHT);

    private Rehearsal() {}

    /** Takes {@code plain} or {@code full}, and the file in which to keep Snappy's native library. */
    public static void main(String[] arguments) throws IOException {
        NativeLibraries.keepSnappy(Path.of(arguments[1]));
        // As for a job that needs Hadoop's defaults, so that the classes which read them are archived too.
        Launcher.prepare(List.of("--job"));
        Path folder = Files.createTempDirectory("batchagg-");
        try {
            rehearse(folder, PLAIN_JOBS);
            if (arguments[0].equals("full")) {
                rehearse(folder, JOBS_WITH_SPARKS_CLASSES);
            }
        } finally {
            FileUtil.fullyDelete(folder.toFile());
        }
        System.exit(0);
    }

    private static void rehearse(Path folder, List<String> jobs) throws IOException {
        Files.writeString(folder.resolve("in.csv"), ROWS);
        Files.writeString(folder.resolve("job.yaml"), "group-by: [key]\n");
        PrintStream nowhere = new PrintStream(OutputStream.nullOutputStream(), false, StandardCharsets.UTF_8);
        for (String job : jobs) {
            Set<Console.Terminal> terminals = job.startsWith("--job") ? Set.of(Console.Terminal.values()) : Set.of();
            new CommandRunner(new Console(nowhere, nowhere, terminals))
                    .execute(Stream.of(job.split(" "))
                            .map(word -> word.replace('+', ' ').replace("~", folder.toString()))
                            .toList());
        }
    }
}
