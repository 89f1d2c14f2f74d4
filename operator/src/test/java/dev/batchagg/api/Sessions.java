package dev.batchagg.api;

import org.apache.spark.SparkConf;

/** The settings of a small, quiet Spark. */
final class Sessions {
    private Sessions() {}

    static SparkConf conf() {
        return new SparkConf()
                .setMaster("local[2]")
                .setAppName("api")
                .set("spark.driver.host", "127.0.0.1")
                .set("spark.ui.enabled", "false")
                .set("spark.log.level", "ERROR")
                .set("spark.sql.shuffle.partitions", "2")
                .set("spark.sql.parquet.datetimeRebaseModeInWrite", "CORRECTED")
                .set("spark.sql.parquet.outputTimestampType", "TIMESTAMP_MICROS");
    }
}
