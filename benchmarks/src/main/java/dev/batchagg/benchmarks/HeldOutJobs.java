package dev.batchagg.benchmarks;

import static dev.batchagg.benchmarks.Statistic.ALL;
import static dev.batchagg.benchmarks.Statistic.DISTINCT;
import static dev.batchagg.benchmarks.Statistic.MEAN;
import static dev.batchagg.benchmarks.Statistic.MEDIAN;
import static dev.batchagg.benchmarks.Statistic.MOMENTS;
import static dev.batchagg.benchmarks.Statistic.SUM;
import static dev.batchagg.benchmarks.Storage.CSV;

import java.util.List;
import java.util.stream.Collectors;

/** Shapes with seeds of their own. Never profile or tune on them: they show whether the tuning carries over. */
final class HeldOutJobs {
    private static final Table ORDERS = new Table("orders", 12_000_000, """
            i // 4 order_id, rand(400000) customer, DATE '2019-01-01' + rand(2000)::INT shipped,
            ['AIR', 'MAIL', 'RAIL', 'SHIP', 'TRUCK'][1 + rand(5)] carrier, rand(7) = 0 returned,
            (1 + rand(50))::INT quantity, (90000 + rand(10000000)) / 100 price, rand(11) / 100 discount""");
    private static final Table SENSORS = new Table(
            "sensors",
            2_000_000,
            "'station-' || i % 3000 station, "
                    + Tables.wideColumns(40).stream()
                            .map(name -> "((rand(4000) + rand(4000) - 3000) / 70)::FLOAT " + name)
                            .collect(Collectors.joining(", ")));
    private static final Table REQUESTS =
            new Table("requests", 15_000_000, """
            '/articles/' || %s || '/index.html' url, 'host-' || rand(12) host, substr(md5(%s::VARCHAR), 1, 16) client,
            floor(exp(rand(1600) / 100))::BIGINT bytes, round(-ln((1 + rand(1000000)) / 1e6) * 40, 3) millis""".formatted(Tables.skewed(50_000), Tables.skewed(2_000_000)));

    private HeldOutJobs() {}

    static List<Job> all() {
        List<String> amounts = List.of("quantity", "price", "discount");
        List<String> traffic = List.of("bytes", "millis");
        return List.of(
                Job.of("orders by carrier and flag, moments", ORDERS, "carrier,returned", MOMENTS, amounts),
                Job.of("orders by date, all", ORDERS, "shipped", ALL, List.of("price")),
                Job.of("orders by order, sums", ORDERS, "order_id", List.of(SUM), amounts),
                Job.of("orders CSV by customer, medians", ORDERS.as(CSV), "customer", List.of(MEAN, MEDIAN), amounts),
                Job.of("40 float sensors, moments", SENSORS, "station", MOMENTS, Tables.wideColumns(40)),
                Job.of("requests, distinct clients", REQUESTS, "url", List.of(DISTINCT), List.of("client")),
                Job.of("requests CSV by host and URL, moments", REQUESTS.as(CSV), "host,url", MOMENTS, traffic));
    }
}
