package example;

import dev.batchagg.api.BatchAgg;
import dev.batchagg.api.BatchAggResult;
import java.io.IOException;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;

/** Prints the result of a job file, which it runs on the Java API. */
public final class Sales {
    private Sales() {}

    public static void main(String[] arguments) throws IOException {
        try (SparkSession spark = SparkSession.builder()
                        .master("local[1]")
                        .config("spark.ui.enabled", false)
                        .getOrCreate();
                BatchAggResult run = BatchAgg.parse("--job", arguments[0]).run(spark)) {
            for (Row row : run.result().collectAsList()) {
                System.out.println(row.mkString(","));
            }
        }
    }
}
