package dev.batchagg.cluster;

import java.io.Serializable;

/**
 * What one task of a shuffle tells the driver.
 *
 * @param bytes what it sent to each partition
 * @param attempt the one that sent it
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
public record ShuffleReport<R>(R report, long[] bytes, long attempt) implements Serializable {}
