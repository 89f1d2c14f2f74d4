package dev.batchagg.cluster.spark;

import java.io.Serializable;
import java.util.Properties;
import org.apache.spark.Partitioner;
import org.apache.spark.ShuffleDependency;
import org.apache.spark.SparkContext;
import org.apache.spark.TaskContext;
import org.apache.spark.rdd.RDD;
import org.apache.spark.scheduler.JobWaiter;
import org.apache.spark.shuffle.ShuffleWriteProcessor;
import org.apache.spark.util.CallSite;
import scala.Function2;
import scala.Option;
import scala.Product2;
import scala.collection.Iterator;
import scala.runtime.BoxedUnit;

/**
 * Hands stages straight to Spark's scheduler. That spares the cleaning of closures, which takes longer than a small
 * stage, and lets a job have its own properties without touching those of the caller's thread.
 */
final class SparkJobs {
    private static final String JOB_GROUP = "spark.jobGroup.id";

    private SparkJobs() {}

    static ShuffleDependency<Integer, byte[], byte[]> shuffleOf(RDD<Product2<Integer, byte[]>> rdd, int partitions) {
        return new ShuffleDependency<>(
                rdd,
                new ByKey(partitions),
                new PieceSerializer(),
                Option.empty(),
                Option.empty(),
                false,
                new ShuffleWriteProcessor(),
                Scala.tag(Integer.class),
                Scala.tag(byte[].class),
                Scala.tag(byte[].class));
    }

    static JobWaiter<?> submitMapStage(String name, ShuffleDependency<Integer, byte[], byte[]> shuffle) {
        SparkContext context = shuffle.rdd().context();
        return context.dagScheduler()
                .submitMapStage(shuffle, statistics -> BoxedUnit.UNIT, site(name), properties(context, name));
    }

    static JobWaiter<?> submit(String name, RDD<Product2<Integer, byte[]>> rdd) {
        SparkContext context = rdd.context();
        return context.dagScheduler()
                .submitJob(
                        rdd,
                        new Drain(),
                        Scala.indices(rdd.getNumPartitions()),
                        site(name),
                        (task, unused) -> BoxedUnit.UNIT,
                        properties(context, name));
    }

    static CallSite site(String name) {
        return new CallSite("batchagg: " + name, "");
    }

    /** The caller's job group, tags and pool hold for our jobs too, so the caller can cancel them. */
    private static Properties properties(SparkContext context, String name) {
        Properties properties = (Properties) context.getLocalProperties().clone();
        properties.putIfAbsent(JOB_GROUP, "batchagg");
        properties.setProperty("spark.job.description", "batchagg: " + name);
        return properties;
    }

    private static final class Drain
            implements Function2<TaskContext, Iterator<Product2<Integer, byte[]>>, Boolean>, Serializable {
        private static final long serialVersionUID = 1;

        @Override
        public Boolean apply(TaskContext context, Iterator<Product2<Integer, byte[]>> attempt) {
            return attempt.hasNext();
        }
    }

    private static final class ByKey extends Partitioner {
        private static final long serialVersionUID = 1;

        private final int partitions;

        ByKey(int partitions) {
            this.partitions = partitions;
        }

        @Override
        public int numPartitions() {
            return partitions;
        }

        @Override
        public int getPartition(Object key) {
            return (Integer) key % partitions;
        }
    }
}
