package dev.batchagg.tuning;

/**
 * How much a job reads, as far as is known before it runs.
 *
 * @param bytes the size of the input's files
 * @param rows an estimate
 * @param keys the columns that it groups by
 * @param columns all the columns that it uses
 */
public record Workload(long bytes, long rows, int keys, int columns) {}
