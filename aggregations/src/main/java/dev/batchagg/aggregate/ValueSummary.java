package dev.batchagg.aggregate;

import dev.batchagg.column.Vector;

/** What was asked about one group's values that are not null. */
public interface ValueSummary {
    long count();

    long distinct();

    /** Holds the values at the ranks that were asked for. */
    Vector values();

    /** The row of {@link #values()} with the value of a rank that was asked for, or of the one after it. */
    int row(long rank);
}
