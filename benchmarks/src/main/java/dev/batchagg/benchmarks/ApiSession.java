package dev.batchagg.benchmarks;

import java.util.List;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.SparkSession;

/** Calls the Java API on a session with Spark's own settings, by reflection as {@link ProductSession} does. */
final class ApiSession implements Worker.Session {
    private final SparkSession spark = SparkSession.builder().getOrCreate();
    private final Class<?> api;
    private final boolean fromDataset;

    ApiSession(boolean fromDataset) throws ClassNotFoundException {
        this.fromDataset = fromDataset;
        api = Class.forName("dev.batchagg.api.BatchAgg");
    }

    /** A step starts with {@code --input} and a Parquet file. */
    @Override
    public void execute(String step) throws Exception {
        List<String> words = List.of(step.split(ProductSession.SEPARATOR, -1));
        String input = words.get(1);
        Object flags = words.subList(2, words.size()).toArray(String[]::new);
        Object job = api.getMethod("parse", String[].class).invoke(null, flags);
        Object result = fromDataset
                ? api.getMethod("run", Dataset.class).invoke(job, spark.sql("SELECT * FROM parquet.`" + input + "`"))
                : api.getMethod("run", SparkSession.class, String[].class).invoke(job, spark, new String[] {input});
        ((AutoCloseable) result).close();
    }

    @Override
    public void close() {
        spark.stop();
    }
}
