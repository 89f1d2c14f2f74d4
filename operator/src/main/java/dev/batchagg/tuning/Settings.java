package dev.batchagg.tuning;

import dev.batchagg.error.InvalidJobException;
import java.util.Map;
import java.util.function.ToLongFunction;
import org.apache.spark.network.util.JavaUtils;

/** Spark's settings as the user made them. Reading those that are not set loads nothing of Spark. */
record Settings(Map<String, String> values) {
    boolean has(String key) {
        return values.containsKey(key);
    }

    String text(String key, String otherwise) {
        return values.getOrDefault(key, otherwise).trim();
    }

    boolean isOn(String key) {
        return Boolean.parseBoolean(text(key, "false"));
    }

    int count(String key, int otherwise) {
        return (int) positive(key, otherwise, Integer::parseInt, "a whole number above 0");
    }

    long bytes(String key, long otherwise) {
        return positive(key, otherwise, text -> JavaUtils.byteStringAsBytes(text), "a size such as 64m");
    }

    /** A size whose unit, if it has none, is MiB. */
    long heapBytes(String key, long otherwise) {
        return positive(key, otherwise, text -> JavaUtils.byteStringAsMb(text) << 20, "a size such as 4g");
    }

    private long positive(String key, long otherwise, ToLongFunction<String> parser, String expected) {
        if (!has(key)) {
            return otherwise;
        }
        String message = "Invalid setting " + key + "=" + values.get(key) + " (--spark-conf): expected " + expected;
        try {
            long value = parser.applyAsLong(text(key, ""));
            if (value <= 0) {
                throw new InvalidJobException(message);
            }
            return value;
        } catch (IllegalArgumentException e) {
            throw new InvalidJobException(message, e);
        }
    }
}
