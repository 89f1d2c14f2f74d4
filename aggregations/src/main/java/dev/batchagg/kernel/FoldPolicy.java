package dev.batchagg.kernel;

/**
 * Decides whether rows are folded into states as they come, or first divided among partitions. Either gives the same
 * result, so this is about speed and memory alone.
 */
final class FoldPolicy {
    /** With so few groups, a batch uses each state many times over, however many columns there are. */
    private static final int FEW_GROUPS = 256;

    /** With no more groups than a batch has rows, a column's states are fetched about in order. */
    private static final int BATCH_GROUPS = 4096;

    private static final long BATCH_BYTES = 16 << 20;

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

    /** Whether to send the states, and go on with none, before more groups put an end to folding. */
    boolean sendsStates(int groups, long rows, long stateBytes) {
        return folding
                && !layout.keepsEveryInput()
                && bytes(groups, stateBytes) * 4 / 3 > limit(groups + groups / 3)
                && pays(groups, rows);
    }

    /** What the groups use of the states' arrays, which grow by half. */
    private long bytes(int groups, long stateBytes) {
        return Math.max(stateBytes * 2 / 3, groups * layout.allStatesBytes());
    }

    private long limit(int groups) {
        if (layout.keepsEveryInput()) {
            // States that are sent beside the values must not outweigh them.
            return groups > FEW_GROUPS ? cachedBytes : Math.min(budget, CACHED_BYTES);
        }
        if (groups > BATCH_GROUPS) {
            return cachedBytes;
        }
        return groups > FEW_GROUPS ? Math.max(cachedBytes, Math.min(budget / 2, BATCH_BYTES)) : budget;
    }

    /** Starts on an empty table, after one that had so many groups and rows. */
    void restart(int groups, long rows) {

        folding = pays(groups, rows) || cachedBytes == budget;
    }
}
