package dev.batchagg.kernel;

/**
 * Decides whether rows are folded into states or sent on as they are. Either gives the same result, so this is about
 * speed and memory alone.
 */
final class FoldPolicy {
    /** What a group takes in a state that has not been measured yet. */
    private static final int LEAST_STATE_BYTES = 64;
    /** Where values travel anyway, only few groups are folded early: those may be huge, and their work is spread. */
    private static final int FEW_GROUPS = 256;
    /** With this many groups, the share of repeated keys shows whether there will be millions. */
    private static final int TELLING_GROUPS = 1 << 16;
    /** A state takes about as many bytes as this many values do. */
    private static final int ROWS_WORTH_A_STATE = 8;

    private final BlockLayout layout;
    private final long budget;
    private boolean folding = true;

    FoldPolicy(BlockLayout layout, long budget) {
        this.layout = layout;
        this.budget = budget;
    }

    /** Whether to fold a batch, with which the table has this many groups from this many rows. */
    boolean folds(int groups, long rows, long stateBytes) {
        long leastBytes = (long) groups * layout.states.size() * LEAST_STATE_BYTES;
        boolean pointless = layout.keepsEveryInput() ? groups > FEW_GROUPS : isNearlyUnique(groups, rows);
        folding &= !pointless && Math.max(stateBytes, leastBytes) <= budget;
        return folding || layout.states.isEmpty();
    }

    /** Whether to send the states now, so that folding can go on with an empty table. */
    boolean sendsStates(int groups, long rows, long stateBytes) {
        return folding && stateBytes > budget * 2 / 3 && rows >= (long) ROWS_WORTH_A_STATE * groups;
    }

    /** Whether so few keys repeat that a larger table would only be slower. */
    static boolean isNearlyUnique(int groups, long rows) {
        return groups > TELLING_GROUPS && rows - groups < groups / 64;
    }

    /** Learns from a table that was just sent. */
    void restart(int groups, long rows) {
        folding = rows >= (long) ROWS_WORTH_A_STATE / 2 * groups;
    }
}
