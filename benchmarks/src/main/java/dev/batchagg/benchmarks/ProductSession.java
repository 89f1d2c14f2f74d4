package dev.batchagg.benchmarks;

import java.lang.reflect.Method;
import java.util.Map;
import org.apache.spark.SparkContext;

/** Calls the jar's main on a live Spark context. The jar is not on the class path that the peers share, hence reflection. */
final class ProductSession implements Worker.Session {
    /** Between the arguments of a step. */
    static final String SEPARATOR = "\t";

    private final SparkContext context;
    private final Method main;

    ProductSession() throws ReflectiveOperationException {
        Method start = Class.forName("dev.batchagg.tuning.Tuning").getMethod("startContext", Map.class);
        context = (SparkContext) start.invoke(null, Map.of());
        // While this is set, the product does not look for a live context.
        System.clearProperty("batchagg.launcher");
        main = Class.forName("dev.batchagg.cli.Main").getMethod("main", String[].class);
    }

    @Override
    public void execute(String step) throws ReflectiveOperationException {
        main.invoke(null, (Object) step.split(SEPARATOR, -1));
    }

    @Override
    public void close() {
        context.stop();
    }
}
