package dev.batchagg.time;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.batchagg.column.ColumnType;
import dev.batchagg.column.NumberVector;
import dev.batchagg.error.InvalidJobException;
import java.math.BigDecimal;
import java.time.DayOfWeek;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.temporal.ChronoUnit;
import java.time.temporal.IsoFields;
import java.time.zone.ZoneOffsetTransition;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class GranularityTest {
    /** Offsets of part of an hour, half an hour of daylight saving, changes at midnight, and a day that never was. */
    private static final List<ZoneId> ZONES = Stream.of(
                    "UTC",
                    "Europe/Paris",
                    "America/New_York",
                    "Asia/Kathmandu",
                    "Australia/Lord_Howe",
                    "America/Sao_Paulo",
                    "America/Havana",
                    "Pacific/Apia",
                    "Africa/Casablanca")
            .map(ZoneId::of)
            .toList();

    private static final List<String> NAMES = List.of(
            "second",
            "minute",
            "fifteen_minute",
            "hour",
            "six_hour",
            "eight_hour",
            "day",
            "week",
            "month",
            "quarter",
            "year",
            "PT7H",
            "P2D",
            "P5M");

    @Property(seed = "1", tries = 300)
    void calendarBucketsAgreeWithJavaTime(@ForAll long seed) {
        Random random = new Random(seed);
        ZoneId zone = ZONES.get(random.nextInt(ZONES.size()));
        ZonedDateTime time =
                Instant.ofEpochSecond(nearAClockChange(random, zone)).atZone(zone);
        LocalDate day = time.toLocalDate();
        Map<String, ZonedDateTime> starts = Map.of(
                "minute", time.truncatedTo(ChronoUnit.MINUTES),
                "fifteen_minute", time.truncatedTo(ChronoUnit.MINUTES).minusMinutes(time.getMinute() % 15),
                "day", day.atStartOfDay(zone),
                "week", day.with(DayOfWeek.MONDAY).atStartOfDay(zone),
                "month", day.withDayOfMonth(1).atStartOfDay(zone),
                "quarter", day.with(IsoFields.DAY_OF_QUARTER, 1).atStartOfDay(zone),
                "year", day.withDayOfYear(1).atStartOfDay(zone));
        starts.forEach(
                (name, start) -> assertThat(Granularity.of(name, zone, null).floor(time.toEpochSecond()))
                        .as("%s of %s", name, time)
                        .isEqualTo(start.toEpochSecond()));
    }

    @Property(seed = "1", tries = 300)
    void bucketsTileTimeAndVectorsAgreeWithThem(@ForAll long seed) {
        Random random = new Random(seed);
        ZoneId zone = ZONES.get(random.nextInt(ZONES.size()));
        Instant origin = random.nextBoolean() ? null : Instant.ofEpochSecond(random.nextInt());
        Granularity granularity = Granularity.of(NAMES.get(random.nextInt(NAMES.size())), zone, origin);
        long[] instants = LongStream.generate(() -> nearAClockChange(random, zone))
                .limit(50)
                .toArray();
        NumberVector times = new NumberVector(0);
        boolean mixed = random.nextBoolean();
        for (long instant : instants) {
            times.append(BigDecimal.valueOf(instant)
                    .add(new BigDecimal(mixed && random.nextBoolean() ? "0.999999999" : "0.5")));
        }
        times.appendNull();

        NumberVector starts = (NumberVector) granularity.bucketer().apply(times);

        assertThat(starts.isNull(instants.length)).isTrue();
        for (int row = 0; row < instants.length; row++) {
            long start = granularity.floor(instants[row]);
            long end = granularity.next(start);
            assertThat(instants[row]).as("%s", granularity).isBetween(start, end - 1);
            assertThat(List.of(starts.unscaled()[row], granularity.floor(start), granularity.floor(end - 1)))
                    .as("%s at %d", granularity, instants[row])
                    .containsOnly(start);
        }
    }

    @Property(seed = "1", tries = 1000)
    void nestedBucketsGiveTheSameCoarserBucket(@ForAll long seed) {
        Random random = new Random(seed);
        ZoneId zone = ZONES.get(random.nextInt(ZONES.size()));
        Granularity fine = Granularity.of(NAMES.get(random.nextInt(NAMES.size())), zone, null);
        long instant = nearAClockChange(random, zone);
        for (String name : NAMES) {
            Granularity coarse = Granularity.of(name, zone, null);
            if (fine.nestsIn(coarse)) {
                assertThat(coarse.floor(fine.floor(instant)))
                        .as("%s in %s", fine, coarse)
                        .isEqualTo(coarse.floor(instant));
            }
        }
    }

    @Property(seed = "1", tries = 200)
    void wallClockTimesAndDatesBecomeTheirInstants(@ForAll long seed) {
        Random random = new Random(seed);
        ZoneId zone = ZONES.get(random.nextInt(ZONES.size()));
        long reading = nearAClockChange(random, zone);
        LocalDateTime time = LocalDateTime.ofEpochSecond(reading, 0, ZoneOffset.UTC);
        assertThat(instant(ColumnType.temporal(ColumnType.Kind.TIMESTAMP_NTZ, 6), reading * 1000, 3, zone))
                .isEqualTo(time.atZone(zone).toEpochSecond());
        assertThat(instant(ColumnType.DATE, time.toLocalDate().toEpochDay(), 0, zone))
                .isEqualTo(time.toLocalDate().atStartOfDay(zone).toEpochSecond());
    }

    @Test
    void aStrayTimeKeepsItsBucketInABatchThatStartsAndEndsInAnother() {
        for (long stray : new long[] {3599, 3600, 7199, 7200}) {
            NumberVector times = new NumberVector(0);
            LongStream.of(3601, stray, 3602).forEach(second -> times.append(second, 0));
            NumberVector starts = (NumberVector)
                    Granularity.of("hour", ZoneId.of("UTC"), null).bucketer().apply(times);
            assertThat(starts.unscaled()).startsWith(3600, stray / 3600 * 3600, 3600);
        }
    }

    @Test
    void aRepeatedHourIsTwoBuckets() {
        Granularity hour = Granularity.of("hour", ZoneId.of("America/New_York"), null);
        assertThat(hour.floor(at("2023-11-05T01:30-04:00"))).isEqualTo(at("2023-11-05T01:00-04:00"));
        assertThat(hour.next(at("2023-11-05T01:00-04:00"))).isEqualTo(at("2023-11-05T01:00-05:00"));
    }

    @Test
    void longerBucketsKeepToTheWallClock() {
        Granularity sixHours = Granularity.of("six_hour", ZoneId.of("Europe/Paris"), null);
        assertThat(sixHours.floor(at("2024-03-31T05:59+02:00"))).isEqualTo(at("2024-03-31T00:00+01:00"));
        assertThat(sixHours.next(at("2024-03-31T00:00+01:00"))).isEqualTo(at("2024-03-31T06:00+02:00"));
    }

    @Test
    void periodsCountFromTheOrigin() {
        Instant origin = Instant.parse("2024-01-31T00:05:00Z");
        assertThat(Granularity.of("PT15M", ZoneOffset.UTC, origin).floor(0)).isEqualTo(at("1969-12-31T23:50Z"));
        Granularity months = Granularity.of("P1M", ZoneOffset.UTC, origin);
        assertThat(months.floor(at("2024-03-30T00:00Z"))).isEqualTo(at("2024-02-29T00:05Z"));
        assertThat(months.next(at("2024-03-30T00:00Z"))).isEqualTo(at("2024-03-31T00:05Z"));
    }

    @Test
    void knowsWhichBucketsNest() {
        assertThat(Stream.of("hour day", "day month", "day week", "month year", "none second", "week all", "P1D day"))
                .allMatch(GranularityTest::nests);
        assertThat(Stream.of(
                        "week month",
                        "six_hour eight_hour",
                        "day hour",
                        "PT7H day",
                        "all year",
                        "second none",
                        "P5M year"))
                .noneMatch(GranularityTest::nests);
        assertThat(Granularity.of("day", ZoneOffset.UTC, null).nestsIn(Granularity.of("month", ZONES.get(1), null)))
                .isFalse();
    }

    @Test
    void refusesPeriodsThatCannotBeBuckets() {
        for (String text : List.of("fortnight", "PT0S", "P1M2D", "-P1D", "PT0.5S", "P999999999Y", "")) {
            assertThatThrownBy(() -> Granularity.of(text, ZoneOffset.UTC, null))
                    .isInstanceOf(InvalidJobException.class)
                    .hasMessageStartingWith("Invalid --granularity");
        }
    }

    private static boolean nests(String pair) {
        String[] names = pair.split(" ", 2);
        return Granularity.of(names[0], ZoneOffset.UTC, null).nestsIn(Granularity.of(names[1], ZoneId.of("UTC"), null));
    }

    private static long instant(ColumnType type, long value, int scale, ZoneId zone) {
        NumberVector cell = new NumberVector(scale);
        cell.append(value, scale);
        return ((NumberVector) Instants.from(type, zone).apply(cell)).decimal(0).longValueExact();
    }

    private static long at(String time) {
        return OffsetDateTime.parse(time).toEpochSecond();
    }

    private static long nearAClockChange(Random random, ZoneId zone) {
        long instant = at("2005-01-01T00:00Z") + random.nextInt(500_000_000);
        ZoneOffsetTransition change = zone.getRules().nextTransition(Instant.ofEpochSecond(instant));
        int reach = random.nextBoolean() ? 4000 : 200_000;
        return change == null ? -instant : change.toEpochSecond() + random.nextInt(-reach, reach);
    }
}
