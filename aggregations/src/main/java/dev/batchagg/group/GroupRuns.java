package dev.batchagg.group;

import java.util.Arrays;

/**
 * Finds rows that follow each other in one group, as those of a time bucket do. Adding such rows to a state one by one is
 * slow, since each addition waits for the last to reach memory.
 */
public final class GroupRuns {
    /** A shorter run is not worth the mispredicted branch at its end. */
    private static final int LONG_RUN = 32;

    private static final int SAMPLES = 8;

    private GroupRuns() {}

    /** Whether most rows are in long runs, by a sample. */
    public static boolean areLong(int[] groups, int rows) {
        int inRuns = 0;
        for (int row = 0; row + LONG_RUN <= rows; row += rows / SAMPLES) {
            inRuns += end(groups, row, row + LONG_RUN) == row + LONG_RUN ? 1 : 0;
        }
        return inRuns > SAMPLES / 2;
    }

    /** The row after the run that starts at this one. */
    public static int end(int[] groups, int from, int rows) {
        int others = Arrays.mismatch(groups, from, rows - 1, groups, from + 1, rows);
        return others < 0 ? rows : from + others + 1;
    }
}
