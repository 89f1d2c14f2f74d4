package dev.batchagg.harness;

import dev.batchagg.harness.Table.Source;
import java.io.IOException;
import java.nio.file.Path;
import java.time.DayOfWeek;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.time.temporal.IsoFields;
import java.time.zone.ZoneOffsetTransition;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Rows fall in the buckets that java.time puts them in, most of all near a change of the clocks. */
class BucketsTest {
    private static final Map<String, UnaryOperator<ZonedDateTime>> STARTS = Map.of(
            "second", time -> time.truncatedTo(ChronoUnit.SECONDS),
            "five_minute", time -> time.truncatedTo(ChronoUnit.MINUTES).withMinute(time.getMinute() / 5 * 5),
            "thirty_minute", time -> time.truncatedTo(ChronoUnit.MINUTES).withMinute(time.getMinute() / 30 * 30),
            "hour", time -> time.truncatedTo(ChronoUnit.HOURS),
            "day", byDate(date -> date),
            "week", byDate(date -> date.with(DayOfWeek.MONDAY)),
            "month", byDate(date -> date.withDayOfMonth(1)),
            "quarter", byDate(date -> date.with(IsoFields.DAY_OF_QUARTER, 1)),
            "year", byDate(date -> date.withDayOfYear(1)));

    @TempDir
    Path folder;

    /** São Paulo skipped midnight, Havana repeats it, and Kathmandu is 45 minutes off the hour. */
    @ParameterizedTest
    @CsvSource({
        "UTC, CSV",
        "Europe/Paris, PARQUET",
        "America/Sao_Paulo, AVRO",
        "America/Havana, TSV",
        "Asia/Kathmandu, PARQUET_V2"
    })
    void everyGranularity(ZoneId zone, Format format) throws IOException {
        Table table = Table.generate(4, 600, List.of(new Source("ts", Type.TIMESTAMP, random -> time(random, zone))));
        List<String> input = format.write(table, folder);
        for (Map.Entry<String, UnaryOperator<ZonedDateTime>> granularity : STARTS.entrySet()) {
            Map<String, Long> sizes = table.rows().stream()
                    .map(row -> granularity.getValue().apply(((Instant) row.get(0)).atZone(zone)))
                    .collect(Collectors.groupingBy(
                            DateTimeFormatter.ISO_OFFSET_DATE_TIME::format, Collectors.counting()));
            List<Column> columns = List.of(new Column("ts", Type.STRING), new Column("group_size", Type.BIGINT));
            List<List<Object>> rows = sizes.entrySet().stream()
                    .map(size -> List.<Object>of(size.getKey(), size.getValue()))
                    .toList();
            List<String> flags =
                    List.of("--time-column=ts", "--granularity=" + granularity.getKey(), "--time-zone=" + zone);

            Results.assertExact(Route.ONE_TASK.toCsv(folder, input, flags), new Table(columns, rows));
        }
    }

    private static UnaryOperator<ZonedDateTime> byDate(UnaryOperator<LocalDate> first) {
        return time -> first.apply(time.toLocalDate()).atStartOfDay(time.getZone());
    }

    /** Within three hours of a change of the clocks, or where there is none, of any time from 1960 on. */
    private static Instant time(Random random, ZoneId zone) {
        int years = zone.getId().equals("UTC") ? 65 : 25;
        Instant any = Instant.parse("2025-01-01T00:00:00Z").minusSeconds(random.nextLong(years * 365L * 86_400));
        ZoneOffsetTransition change = zone.getRules().nextTransition(any);
        Instant centre = change == null || random.nextInt(4) == 0 ? any : change.getInstant();
        return centre.plus(random.nextLong(-10_800_000_000L, 10_800_000_000L), ChronoUnit.MICROS);
    }
}
