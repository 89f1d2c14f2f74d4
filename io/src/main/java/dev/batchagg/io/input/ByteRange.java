package dev.batchagg.io.input;

import java.io.Serializable;

/**
 * The records of a file that start from {@code start} up to, but not including, {@code end}.
 *
 * @param exact whether a record is known to start at {@code start}
 */
public record ByteRange(long start, long end, boolean exact) implements Serializable {}
