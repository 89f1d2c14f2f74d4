package dev.batchagg.benchmarks;

/** What is timed. */
enum Engine {
    BATCHAGG("batchagg"),
    DUCKDB("DuckDB"),
    SPARK("Spark SQL"),
    COMET("Comet");

    final String title;

    Engine(String title) {
        this.title = title;
    }
}
