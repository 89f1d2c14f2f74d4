package dev.batchagg.cluster;

import java.io.Serializable;

/**
 * What one task of a shuffle tells the driver.
 *
 * @param bytes what it sent to each partition
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared, and there is one for each task.
record Sent<R>(R report, long[] bytes) implements Serializable {}
