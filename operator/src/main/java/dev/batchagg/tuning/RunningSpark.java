package dev.batchagg.tuning;

import dev.batchagg.cluster.Capacity;
import dev.batchagg.cluster.Cluster;
import dev.batchagg.cluster.Progress;
import dev.batchagg.cluster.spark.LocalFolders;
import dev.batchagg.cluster.spark.SparkCluster;
import dev.batchagg.error.InvalidJobException;
import java.util.HashMap;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.spark.SparkConf;
import org.apache.spark.SparkContext;
import org.apache.spark.SparkContext$;
import org.apache.spark.deploy.SparkHadoopUtil;
import org.jspecify.annotations.Nullable;
import scala.Option;
import scala.Tuple2;

/** A Spark context, and what it can carry. Spark's classes stay behind this one, so a job without it loads none. */
final class RunningSpark {
    /** Of an executor's memory setting, what its heap can hold: some collectors keep a survivor space aside. */
    private static final double USABLE_HEAP = 0.9;

    private static final long DEFAULT_EXECUTOR_HEAP = 1L << 30;

    private final SparkContext context;
    private final Configuration original;
    private final boolean ours;

    private RunningSpark(SparkContext context, boolean ours) {
        this(context, context.hadoopConfiguration(), ours);
    }

    private RunningSpark(SparkContext context, Configuration original, boolean ours) {
        this.context = context;
        this.original = original;
        this.ours = ours;
    }

    static @Nullable RunningSpark active() {
        Option<SparkContext> active = SparkContext$.MODULE$.getActive();
        return active.isDefined() && !active.get().isStopped() ? new RunningSpark(active.get(), false) : null;
    }

    static RunningSpark of(SparkContext context, Configuration hadoop) {
        return new RunningSpark(context, hadoop, false);
    }

    static RunningSpark start(Settings settings) {
        SparkConf conf = confOf(settings);
        Option<String> jar = SparkContext.jarOfClass(RunningSpark.class);
        boolean submitted = settings.has("spark.submit.deployMode");
        if (!submitted && !ContextDefaults.isLocal(conf.get("spark.master")) && jar.isDefined()) {
            conf.set("spark.jars", settings.has("spark.jars") ? conf.get("spark.jars") + "," + jar.get() : jar.get());
        }
        LocalFolders.check(conf);
        try {
            return new RunningSpark(new SparkContext(conf), true);
        } catch (Exception e) {
            // Scala throws checked exceptions without declaring them, and callers catch only unchecked ones.
            String message = "Cannot start Spark: " + e.getMessage();
            throw e instanceof IllegalArgumentException || message.contains("Master URL")
                    ? new InvalidJobException(message + "\nCheck --spark-conf.", e)
                    : new IllegalStateException(message, e);
        }
    }

    /** The Hadoop configuration that a context with these settings would have. */
    static Configuration hadoopFor(Settings settings) {
        return SparkHadoopUtil.get().newConfiguration(confOf(settings));
    }

    private static SparkConf confOf(Settings settings) {
        SparkConf conf = new SparkConf(false);
        settings.values().forEach(conf::set);
        return conf;
    }

    SparkContext context() {
        return context;
    }

    Map<String, String> settings() {
        Map<String, String> settings = new HashMap<>();
        for (Tuple2<String, String> setting : context.conf().getAll()) {
            settings.put(setting._1(), setting._2());
        }
        return settings;
    }

    Configuration copyOfHadoop() {
        // Has the original parse its files, once, or else every copy would.
        original.size();
        return new Configuration(original);
    }

    Cluster cluster(long inputBytes, Configuration hadoop, Progress progress) {
        SparkCluster cluster = new SparkCluster(context, capacity(inputBytes), hadoop, progress).holdingPieces();
        return ours ? cluster.owningContext() : cluster;
    }

    Capacity capacity(long inputBytes) {
        Settings settings = new Settings(settings());
        int present =
                context.maxNumConcurrentTasks(context.resourceProfileManager().defaultResourceProfile());
        if (context.isLocal()) {
            int slots = Math.max(1, present);
            return new Capacity(slots, Heap.workspaceBytes(Heap.ofThisProcess(), slots, settings));
        }
        int tasksEach = tasksOfAnExecutor(settings, present);
        long heap = (long) (settings.heapBytes(Executors.MEMORY, DEFAULT_EXECUTOR_HEAP) * USABLE_HEAP);
        return new Capacity(
                Math.max(present, Executors.expected(settings, inputBytes, tasksEach) * tasksEach),
                Heap.workspaceBytes(heap, tasksEach, settings));
    }

    /** Unless it is told otherwise, a standalone executor takes all of its worker's cores, and any other takes one. */
    private int tasksOfAnExecutor(Settings settings, int slotsPresent) {
        if (settings.has(Executors.CORES) || Executors.areRequested(context.master())) {
            return Math.max(1, settings.count(Executors.CORES, 1) / settings.count("spark.task.cpus", 1));
        }
        int executors = context.getExecutorIds().size();
        return executors == 0 ? Runtime.getRuntime().availableProcessors() : Math.max(1, slotsPresent / executors);
    }
}
