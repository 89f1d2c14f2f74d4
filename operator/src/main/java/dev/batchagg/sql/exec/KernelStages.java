package dev.batchagg.sql.exec;

import dev.batchagg.catalyst.Seqs;
import dev.batchagg.catalyst.SparkTypes;
import dev.batchagg.cluster.spark.Pipelines;
import dev.batchagg.column.Batch;
import dev.batchagg.kernel.Grouping;
import dev.batchagg.sql.source.PlanSource;
import dev.batchagg.tuning.Tuning;
import java.util.List;
import org.apache.spark.SparkContext;
import org.apache.spark.rdd.RDD;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.plans.physical.ClusteredDistribution;
import org.apache.spark.sql.catalyst.plans.physical.HashPartitioningLike;
import org.apache.spark.sql.catalyst.plans.physical.Partitioning;
import org.apache.spark.sql.catalyst.plans.physical.PartitioningCollection;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.internal.SQLConf;
import scala.Option;
import scala.Product2;

/** Lays out the operator's tasks. Nothing runs until Spark computes its rows. */
record KernelStages(
        KernelJob job,
        List<Attribute> arguments,
        SparkPlan child,
        SparkContext context,
        SQLConf settings,
        OperatorMetrics metrics) {

    /** A task reads some million rows, whose groups then fit the processor's cache one part at a time. */
    private static final int PARTS_FOR_EACH_INPUT_TASK = 32;

    /** Beyond this many, the blocks get too small. */
    private static final int MOST_PARTS = 4096;

    /** As in Spark, whose tasks each have a fixed cost and may each write a file. */
    private static final long LEAST_TASK_BYTES = 1 << 20;

    RDD<InternalRow> rows(List<Attribute> output) {
        long memoryBytes = Tuning.taskMemoryBytes(context);
        RDD<Batch> batches = PlanSource.batches(child, arguments, memoryBytes / 4, metrics.ownFiles());
        int inputTasks = batches.getNumPartitions();
        int tasks = reduceTasks(inputTasks);
        boolean shuffles = inputTasks == 0 || !((inputTasks == 1 && tasks == 1) || hasWholeGroups(inputTasks));
        Grouping grouping = new Grouping(
                job.plan(SparkTypes.verbatim(arguments)), shuffles ? parts(inputTasks, tasks) : parts(1, 1));
        RDD<Product2<Integer, byte[]>> pieces =
                Pipelines.after(batches, Product2.class, memoryBytes, new MapSide(grouping, metrics));
        return Pipelines.after(
                shuffles ? Pipelines.shuffle(pieces, tasks, coalesces() ? LEAST_TASK_BYTES : 0) : pieces,
                InternalRow.class,
                memoryBytes,
                new ReduceSide(
                        grouping, job, output.stream().map(Attribute::dataType).toList(), metrics));
    }

    /** Whether no group is in two of the child's partitions, as after a join on a key. */
    private boolean hasWholeGroups(int inputTasks) {
        List<Expression> keys = List.copyOf(arguments.subList(0, job.keys()));
        return !keys.isEmpty()
                && job.groupingSets().isEmpty()
                // Spark 4.1's union lines up its inputs' partitions as rows, but not as columns.
                && child.outputPartitioning().numPartitions() == inputTasks
                && isHashedBy(
                        child.outputPartitioning(),
                        new ClusteredDistribution(
                                Seqs.toScala(keys),
                                settings.getConfString("spark.sql.requireAllClusterKeysForDistribution")
                                        .equalsIgnoreCase("true"),
                                Option.empty()));
    }

    /** Some other kinds hold only once Spark's planner has been asked for them. */
    private static boolean isHashedBy(Partitioning partitioning, ClusteredDistribution keys) {
        return partitioning instanceof PartitioningCollection all
                ? all.partitionings().exists(each -> isHashedBy(each, keys))
                : partitioning instanceof HashPartitioningLike && partitioning.satisfies(keys);
    }

    private boolean coalesces() {
        return settings.adaptiveExecutionEnabled() && settings.coalesceShufflePartitionsEnabled();
    }

    /** Where Spark would join small partitions, there are no more than the input's tasks, which Spark has sized already. */
    private int reduceTasks(int inputTasks) {
        int most = job.keys() == 0 ? 1 : settings.numShufflePartitions();
        if (!coalesces()) {
            return most;
        }
        return job.isSmall() ? 1 : Math.min(most, Math.max(inputTasks, context.defaultParallelism()));
    }

    private int parts(int inputTasks, int tasks) {
        long wanted = job.isSmall() ? 1 : Math.min(MOST_PARTS, (long) PARTS_FOR_EACH_INPUT_TASK * inputTasks);
        return job.keys() == 0 ? 1 : (int) Math.max(1, (wanted + tasks - 1) / tasks) * tasks;
    }
}
