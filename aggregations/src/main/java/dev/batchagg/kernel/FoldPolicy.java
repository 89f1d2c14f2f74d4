package dev.batchagg.kernel;

/**
 * Decides whether rows are folded into states as they come, or first divided among partitions. Either gives the same
 * result, so this is about speed and memory alone.
 */
final class FoldPolicy {

    /** With so few groups, a batch uses each state many times over, however many columns there are. */
    private static final int FEW_GROUPS = 256;
    /** Beyond the second-level cache, reaching a state costs more than moving the row to its partition. */
    private static final long CACHED_BYTES = 2 << 20;
    /** A state takes about as many bytes as this many values do. */
    private static final int ROWS_WORTH_A_STATE = 8;

    private final BlockLayout layout;
    private final long budget;
    private final long cachedBytes;
    private boolean folding = true;

    private FoldPolicy(BlockLayout layout, long budget, long cachedBytes) {
        this.layout = layout;
        this.budget = budget;
        this.cachedBytes = cachedBytes;
    }

    /** For rows of any group. Where values travel anyway, it folds only few groups, whose work it then spreads. */
    static FoldPolicy whileCached(BlockLayout layout, long budget) {
        return new FoldPolicy(layout, budget, layout.keepsEveryInput() ? 0 : Math.min(budget / 2, CACHED_BYTES));
    }

    /** For the rows of one partition. */
    static FoldPolicy whileMemoryLasts(BlockLayout layout, long budget) {
        return new FoldPolicy(layout, budget, budget);
    }

    /** Whether to fold each partition's rows before they are sent, after they were not folded as they came. */
    boolean foldsLate(int groups, long unfoldedRows) {
        return cachedBytes < budget && !layout.keepsEveryInput() && unfoldedRows > 0 && pays(groups, unfoldedRows);
    }

    private static boolean pays(int groups, long rows) {
        return rows >= (long) ROWS_WORTH_A_STATE * groups;
    }

    /** Whether to fold a batch, with which the table has this many groups. */
    boolean folds(int groups, long stateBytes) {
        folding &= bytes(groups, stateBytes) <= limit(groups);
        return folding || layout.states.isEmpty();
    }

    /** Whether to send the states now and go on with none, which suits keys that come sorted or in bursts. */
    boolean sendsStates(int groups, long rows, long stateBytes) {
        return folding
                && !layout.keepsEveryInput()
                && bytes(groups, stateBytes) > limit(groups) * 3 / 4
                && pays(groups, rows);
    }

    private long bytes(int groups, long stateBytes) {
        return Math.max(stateBytes, groups * layout.allStatesBytes());
    }

    private long limit(int groups) {
        if (groups > FEW_GROUPS) {
            return cachedBytes;
        }
        // States that are sent beside the values must not outweigh them.
        return layout.keepsEveryInput() ? Math.min(budget, CACHED_BYTES) : budget;
    }

    /** Starts on an empty table, after one whose keys did or did not repeat. */
    void restart(boolean keysRepeated) {
        folding = keysRepeated || cachedBytes == budget;
    }
}
