package dev.batchagg.benchmarks;

import static dev.batchagg.benchmarks.DataTables.skewed;
import static dev.batchagg.benchmarks.FileKind.CSV;
import static dev.batchagg.benchmarks.Statistic.DISTINCT;
import static dev.batchagg.benchmarks.Statistic.MAX;
import static dev.batchagg.benchmarks.Statistic.MEAN;
import static dev.batchagg.benchmarks.Statistic.MEDIAN;
import static dev.batchagg.benchmarks.Statistic.MOMENTS;
import static dev.batchagg.benchmarks.Statistic.SUM;
import static dev.batchagg.benchmarks.Statistic.VAR;
import static java.util.stream.Collectors.joining;

import java.util.List;

/** Tables with the habits of real data: many orders of magnitude, text ids, long tails and gaps. */
final class ShapeJobs {
    private static final String UNIFORM = "((1 + rand(9007199254740991)) / 9007199254740992)";

    /** Every digit is used. {@code dose} spans 24 orders of magnitude, and {@code flux} 60, with both signs. */
    private static final DataTable ASSAYS = new DataTable("assays", 8_000_000, """
            'lab-' || rand(20) lab, pow(10, 24 * %1$s - 12) dose,
            if(rand(4) = 0, -1, 1) * pow(10, 60 * %1$s - 30) flux""".formatted(UNIFORM));

    /** Five million session ids are drawn from, and three million accounts. */
    private static final DataTable SESSIONS =
            new DataTable("sessions", 6_000_000, """
            'region-' || %s region, md5(rand(5000000)::VARCHAR)::UUID::VARCHAR session_id,
            'acct_' || substr(md5(rand(3000000)::VARCHAR), 1, 14) account,
            (1 + %s)::INT clicks, round(exp(9 * %s), 2) spent""".formatted(skewed(40), skewed(200), UNIFORM));

    /** A few products and customers are in most rows, and most are in one or two. */
    private static final DataTable SALES = new DataTable(
            "sales", 10_000_000, """
            'SKU-' || upper(substr(md5(%s::VARCHAR), 1, 10)) product, (hash(%s) >> 1)::BIGINT customer,
            (1 + %s)::INT units, round(0.99 + exp(7 * %s), 2) price""".formatted(skewed(5_000_000), skewed(20_000_000), skewed(50), UNIFORM));

    private static final List<String> FEATURES = DataTables.wideColumns(100);
    private static final DataTable EMBEDDINGS = new DataTable(
                    "embeddings",
                    100_000,
                    "rand(50)::INT cluster, "
                            + FEATURES.stream()
                                    .map(name -> "ln(%1$s / %1$s) %2$s".formatted(UNIFORM, name))
                                    .collect(joining(", ")))
            .withLayout("ROW_GROUP_SIZE 25000");

    /** A third of the keys are null, and a half, nine tenths and nearly all of the three measures. */
    private static final DataTable SURVEY = new DataTable("survey", 10_000_000, """
            if(rand(3) > 0, 'district ' || rand(300), NULL) district, if(rand(2) = 0, 18 + rand(70), NULL)::INT age,
            if(rand(10) = 0, round(exp(9 + 4 * %1$s), 2), NULL) income, if(rand(30) = 0, 100 * %1$s, NULL) score""".formatted(UNIFORM));

    /** A year in the order of time. A few stores have most rows, some cells are null, and most notes are empty. */
    private static final DataTable RETURNS =
            new DataTable("returns", 10_000_000, """
            make_timestamp(1704067200000000 + i * (31536000000000 // {rows})) made, 'store ' || %s store,
            ['web', 'phone', 'counter', 'post'][1 + %s] channel, 'Категория ' || %s category,
            if(rand(20) = 0, NULL, round(exp(6 * %s), 2))::DECIMAL(9,2) refund, if(rand(8) = 0, NULL, rand(90))::INT waited,
            'C' || (1000000 + floor(2000000 * pow(%<s, 2)))::INT buyer,
            if(rand(10) > 0, '', 'Damaged in transit, claim ' || rand(3000000)) note""".formatted(skewed(800), skewed(4), skewed(300), UNIFORM));

    private ShapeJobs() {}

    static List<BenchmarkJob> all() {
        List<Statistic> spread = List.of(SUM, VAR);
        List<String> measures = List.of("dose", "flux");
        List<Statistic> totals = List.of(SUM, MAX);
        List<String> activity = List.of("clicks", "spent");
        return List.of(
                BenchmarkJob.of("doubles of many magnitudes, Parquet", ASSAYS, "lab", spread, measures),
                BenchmarkJob.of("doubles of many magnitudes, CSV", ASSAYS.as(CSV), "lab", spread, measures),
                BenchmarkJob.of(
                        "millions of distinct strings", SESSIONS, "region", List.of(DISTINCT), List.of("session_id")),
                BenchmarkJob.of("millions of text ids, Parquet", SESSIONS, "account", totals, activity),
                BenchmarkJob.of("millions of text ids, CSV", SESSIONS.as(CSV), "account", totals, activity),
                BenchmarkJob.of(
                        "Zipf text keys, sums", SALES, "product", List.of(SUM, MEAN), List.of("units", "price")),
                BenchmarkJob.of("Zipf 63-bit keys, medians", SALES, "customer", List.of(MEDIAN), List.of("price")),
                Query.from(SALES)
                        .by("product")
                        .select("count(distinct customer) as buyers", "sum(units * price) as revenue")
                        .top(1000, "buyers")
                        .named("Zipf keys, the top 1,000 by distinct ids"),
                BenchmarkJob.of("medians of 100 columns of doubles", EMBEDDINGS, "cluster", List.of(MEDIAN), FEATURES),
                BenchmarkJob.of("mostly nulls", SURVEY, "district", MOMENTS, List.of("age", "income", "score"))
                        .withFlags("--nulls skip"),
                Query.from(RETURNS)
                        .by("store")
                        .select("count(distinct category) as categories", "count(distinct channel) as channels")
                        .named("distinct counts of few texts"),
                Query.from(RETURNS)
                        .by("channel")
                        .select("count(distinct buyer) as buyers")
                        .named("distinct text ids, four skewed groups"),
                Query.from(RETURNS)
                        .by("store", "category")
                        .select("sum(refund) as total", "avg(waited) as delay")
                        .named("two Zipf text keys, some nulls")
                        .withFlags("--nulls skip"),
                Query.from(RETURNS)
                        .by("buyer", "channel")
                        .select("max(made) as latest")
                        .top(100, "group_size")
                        .named("a long tail of pairs, the top 100"),
                Query.from(RETURNS)
                        .by("store")
                        .select("min(buyer) as lowest", "max(note) as highest")
                        .named("extremes of text"),
                Query.from(RETURNS)
                        .where("made >= '2024-10-01'")
                        .by("store")
                        .select("median(refund) as middle")
                        .named("medians of the last quarter")
                        // DuckDB cuts the median of decimals to their scale.
                        .checkedBy(
                                "SELECT store, count(*) group_size, median(refund::DOUBLE) middle FROM t WHERE made >= '2024-10-01' GROUP BY 1")
                        .withFlags("--nulls skip"));
    }
}
