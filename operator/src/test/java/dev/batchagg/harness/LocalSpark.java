package dev.batchagg.harness;

import org.apache.spark.sql.SparkSession;

/** The Spark that a test class shares. The class must stop it, because a JVM can have only one. */
final class LocalSpark {
    private static SparkSession session;

    private LocalSpark() {}

    static SparkSession session() {
        if (session == null) {
            session = SparkSession.builder()
                    .master("local[2]")
                    .config("spark.driver.host", "127.0.0.1")
                    .config("spark.ui.enabled", "false")
                    .config("spark.log.level", "ERROR")
                    .config("spark.sql.session.timeZone", "UTC")
                    .config("spark.sql.shuffle.partitions", "1")
                    .config("spark.sql.adaptive.enabled", "false")
                    // On tables this small, compiling a query takes longer than running it.
                    .config("spark.sql.codegen.wholeStage", "false")
                    .getOrCreate();
        }
        return session;
    }

    static void stop() {
        if (session != null) {
            session.stop();
            session = null;
        }
    }
}
