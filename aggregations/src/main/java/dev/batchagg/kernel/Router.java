package dev.batchagg.kernel;

import dev.batchagg.group.Hashes;
import java.util.List;

/**
 * Gives each group a partition from its key's hash alone, so that a retried task sends every row where it went before.
 *
 * @param shared the partitions that groups are spread over
 * @param level tells one spreading from the next, when a partition is divided again
 * @param alone the hashes of groups that get a partition each, after the shared ones
 */
record Router(int shared, int level, List<Long> alone) {
    int partitions() {
        return shared + alone.size();
    }

    int partition(long hash) {
        for (int index = 0; index < alone.size(); index++) {
            if (alone.get(index) == hash) {
                return shared + index;
            }
        }
        return Hashes.place(hash, level, shared);
    }
}
