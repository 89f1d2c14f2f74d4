package dev.batchagg.kernel;

import dev.batchagg.group.GroupTable;

/**
 * Watches how keys come back, to tell whether a table of them earns its keep. A round lasts from one empty table to
 * the next. This is about speed alone.
 */
final class KeyReuse {
    /** The work of sending a key again, in bytes of rows. */
    static final int ENTRY_BYTES = 128;

    /** A table whose keys do not come back is emptied at this size, while each of its arrays still fits the cache. */
    private static final int MOST_IDLE_GROUPS = 1 << 16;

    /** With many partitions it takes more, for each block to be worth its header. */
    private static final int LEAST_BLOCK_ENTRIES = 256;

    /** After a round of keys that hardly repeat, this many go without looking keys up. */
    private static final int BLIND_ROUNDS = 15;

    /** Keys with no more text than this are sent sooner than they are found outside the cache. */
    private static final int SHORT_TEXT = 32;

    private final GroupTable table;
    private final int mostIdleGroups;
    private long rows;
    private int blindRounds;
    private boolean movedOn;
    private boolean longTailed;
    private boolean stillGrowing = true;

    KeyReuse(GroupTable table, int partitions) {
        this.table = table;
        mostIdleGroups = Math.max(MOST_IDLE_GROUPS, LEAST_BLOCK_ENTRIES * partitions);
    }

    /** The rows of this round. */
    long rows() {
        return rows;
    }

    boolean looksKeysUp() {
        return blindRounds == 0;
    }

    /** Counts rows that came to a table of {@code known} groups. */
    void add(long count, int known) {
        rows += count;
        stillGrowing = 2.0 * (table.size() - known) * (double) rows >= (double) table.size() * (double) count;
    }

    /** Counts a batch's rows, which have these groups. */
    void add(int[] groups, int count, int known) {
        add(count, known);
        if (known > mostIdleGroups) {
            int ofKnownGroups = 0;
            for (int row = 0; row < count; row++) {
                ofKnownGroups += (groups[row] - known) >>> 31;
            }
            movedOn = ofKnownGroups < count / 32;
            longTailed = known > 2 * mostIdleGroups
                    && table.size() - known > count / 8 * 5
                    && table.textBytes() <= (long) SHORT_TEXT * known;
        }
    }

    /** Whether new groups come at least half as fast as they have, as they do when keys are sorted or in bursts. */
    boolean isStillGrowing() {
        return stillGrowing;
    }

    /** Whether a large table finds next to no keys, because they are nearly unique or their rows come together. */
    boolean isTableIdle() {
        return movedOn || hardlyRepeat();
    }

    /**
     * Long keys must repeat less than short ones, since each is then sent with every row. Where a few keys are common, a
     * long tail shows only in that most rows still bring new ones to a large table.
     */
    private boolean hardlyRepeat() {
        int groups = table.size();
        return longTailed
                || (groups > mostIdleGroups
                        && rows - groups < groups / (table.bytes() / groups > ENTRY_BYTES ? 64 : 16));
    }

    /** Ends the round, before the table is emptied. */
    void endRound() {
        blindRounds = blindRounds > 0 ? blindRounds - 1 : hardlyRepeat() ? BLIND_ROUNDS : 0;

        rows = 0;
        movedOn = false;
        longTailed = false;
    }
}
