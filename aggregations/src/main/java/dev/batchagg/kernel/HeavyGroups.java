package dev.batchagg.kernel;

import dev.batchagg.group.GroupTable;
import java.io.Serializable;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;

/** The few groups that have a large share of some rows, by their keys' hashes. The counts may be too low. */
public final class HeavyGroups implements Serializable {
    private static final long serialVersionUID = 1;
    /** With more groups of one size than this, their work is spread well enough as it is. */
    private static final int MOST = 64;

    private final HashMap<Long, Long> rows = new HashMap<>();

    void add(GroupTable table, long[] sizes, long totalRows) {
        for (int group = 0; group < table.size(); group++) {
            if (sizes[group] > totalRows / MOST) {
                rows.merge(table.hash(group), sizes[group], Long::sum);
            }
        }
        trim();
    }

    public void add(HeavyGroups other) {
        other.rows.forEach((hash, count) -> rows.merge(hash, count, Long::sum));
        trim();
    }

    private void trim() {
        if (rows.size() > 2 * MOST) {
            rows.keySet().retainAll(new HashSet<>(largest(MOST)));
        }
    }

    /** The hashes of at most this many groups, largest first. */
    List<Long> largest(int count) {
        return rows.keySet().stream()
                .sorted(Comparator.comparing(this::rows).reversed().thenComparing(Comparator.naturalOrder()))
                .limit(count)
                .toList();
    }

    long rows(long hash) {
        return rows.getOrDefault(hash, 0L);
    }
}
