package dev.batchagg.cluster.spark;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.apache.spark.Dependency;
import org.apache.spark.MapOutputStatistics;
import org.apache.spark.Partition;
import org.apache.spark.ShuffleDependency;
import org.apache.spark.SimpleFutureAction;
import org.apache.spark.SparkEnv;
import org.apache.spark.TaskContext;
import org.apache.spark.rdd.RDD;
import scala.Product2;
import scala.collection.Iterator;

/**
 * Reads shuffled pieces, with small neighbouring partitions in one task, as adaptive execution does for Spark's exchanges.
 * So asking for its partitions runs the stage before it.
 */
final class CoalescedShuffle extends RDD<Product2<Integer, byte[]>> {
    private static final long serialVersionUID = 1;

    private record Range(int index, int from, int to) implements Partition {}

    private final ShuffleDependency<Integer, byte[], byte[]> shuffle;
    private final long leastBytes;

    /** @param leastBytes what a task should have, or 0 for one partition each */
    CoalescedShuffle(ShuffleDependency<Integer, byte[], byte[]> shuffle, long leastBytes) {
        super(shuffle.rdd().context(), Scala.<Dependency<?>>list(List.of(shuffle)), Scala.tag(Product2.class));
        this.shuffle = shuffle;
        this.leastBytes = leastBytes;
    }

    @Override
    public Partition[] getPartitions() {
        int count = shuffle.partitioner().numPartitions();
        long[] sizes = leastBytes == 0 || count == 1 ? new long[count] : sizes(count);
        List<Range> ranges = new ArrayList<>();
        long left = Arrays.stream(sizes).sum();
        long bytes = 0;
        for (int from = 0, to = 1; to <= count; to++) {
            bytes += sizes[to - 1];
            left -= sizes[to - 1];
            if (to == count || (bytes >= leastBytes && left >= leastBytes)) {
                ranges.add(new Range(ranges.size(), from, to));
                from = to;
                bytes = 0;
            }
        }
        return ranges.toArray(Partition[]::new);
    }

    private long[] sizes(int count) {
        if (shuffle.rdd().getNumPartitions() == 0) {
            return new long[count];
        }
        SimpleFutureAction<MapOutputStatistics> stage = context().submitMapStage(shuffle);
        try {
            return Scala.await(stage).bytesByPartitionId();
        } finally {
            // The wait may have been interrupted.
            if (!stage.isCompleted()) {
                stage.cancel();
            }
        }
    }

    @Override
    public Iterator<Product2<Integer, byte[]>> compute(Partition partition, TaskContext task) {
        Range range = (Range) partition;
        return SparkEnv.get()
                .shuffleManager()
                .<Integer, byte[]>getReader(
                        shuffle.shuffleHandle(),
                        range.from(),
                        range.to(),
                        task,
                        task.taskMetrics().createTempShuffleReadMetrics())
                .read();
    }
}
