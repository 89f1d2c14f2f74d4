package dev.batchagg.cluster;

/**
 * What a cluster can carry.
 *
 * @param slots the tasks that run at once
 * @param taskMemoryBytes the heap of each task's workspace
 */
public record Capacity(int slots, long taskMemoryBytes) {}
