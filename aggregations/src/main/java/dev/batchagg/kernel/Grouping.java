package dev.batchagg.kernel;

import dev.batchagg.aggregate.AggregationPlan;
import java.io.Serializable;
import java.util.List;

/**
 * A plan and how its groups are partitioned: all that the two sides of a shuffle must agree on. Subtotals have as many
 * partitions again, after the others.
 *
 * @param groupPartitions the partitions of groups that are not subtotals
 */
public record Grouping(AggregationPlan plan, int groupPartitions) implements Serializable {
    public int partitions() {
        return hasSubtotals() ? 2 * groupPartitions : groupPartitions;
    }

    boolean hasSubtotals() {
        return plan.groupingSets().stream().anyMatch(set -> set != 0);
    }

    public boolean holdsSubtotals(int partition) {
        return partition >= groupPartitions;
    }

    Router router() {
        return new Router(groupPartitions, 0, List.of());
    }

    BlockLayout layout(int partition) {
        return holdsSubtotals(partition) ? BlockLayout.ofSubtotals(plan) : BlockLayout.of(plan);
    }
}
