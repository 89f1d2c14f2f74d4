package dev.batchagg.job;

import java.util.List;
import java.util.Map;

/** How Spark runs the job. */
public record SparkOptions(Job job) {
    public static final Option SPARK_CONF =
            Option.texts("spark-conf", "KEY=VALUE", "A Spark setting. Tuning never changes it.");
    public static final Option NO_AUTO_TUNE =
            Option.toggle("no-auto-tune", "Leaves splits, partitions and executors at Spark's defaults.");

    static final List<Option> ALL = List.of(SPARK_CONF, NO_AUTO_TUNE);

    public Map<String, String> settings() {
        return job.pairs(SPARK_CONF);
    }

    public boolean autoTune() {
        return !job.isOn(NO_AUTO_TUNE);
    }
}
