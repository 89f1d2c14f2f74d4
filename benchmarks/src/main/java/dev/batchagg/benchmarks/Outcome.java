package dev.batchagg.benchmarks;

import java.util.Collections;
import java.util.List;

/**
 * What became of one engine on one job.
 *
 * @param seconds each finished run; the limit alone if the time ran out
 * @param peakBytes the process's largest resident size, or 0 where the system does not say
 */
record Outcome(Status status, List<Double> seconds, long peakBytes) {
    enum Status {
        DONE,
        OUT_OF_TIME,
        OUT_OF_MEMORY,
        FAILED
    }

    /** Whether it has a time that ratios can use. */
    boolean counts() {
        return status == Status.DONE || status == Status.OUT_OF_TIME;
    }

    double best() {
        return Collections.min(seconds);
    }
}
