package dev.batchagg.io.parquet;

import dev.batchagg.column.ColumnType.Kind;
import dev.batchagg.column.Decimals;
import dev.batchagg.column.NumberVector;
import java.io.Serializable;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Calendar;
import java.util.GregorianCalendar;
import java.util.Locale;
import java.util.TimeZone;

/**
 * Which of a file's dates and timestamps Spark counted by {@code java.util}'s calendar: Julian before October 1582,
 * and with no local mean time before 1900. Rebasing keeps the date and the time of day that the writer meant.
 */
record LegacyCalendar(boolean dates, boolean int96, ZoneId zone) implements Serializable {
    private static final long FIRST_GREGORIAN_DAY = LocalDate.of(1582, 10, 15).toEpochDay();
    private static final long SECONDS_PER_DAY = 86_400;

    /** From 1900 on, Spark takes the two calendars to agree. */
    private static final long FIRST_AGREED_SECOND = LocalDate.of(1900, 1, 1).toEpochDay() * SECONDS_PER_DAY;

    /** Takes the job's zone for that of a writer which recorded none. */
    static LegacyCalendar of(Footer footer, ZoneId jobZone) {
        String version = footer.property(Footer.SPARK_VERSION);
        if (version == null) {
            return new LegacyCalendar(false, false, jobZone);
        }
        boolean beforeSpark3 = version.startsWith("1.") || version.startsWith("2.");
        return new LegacyCalendar(
                beforeSpark3 || footer.property("org.apache.spark.legacyDateTime") != null,
                beforeSpark3 || version.startsWith("3.0.") || footer.property("org.apache.spark.legacyINT96") != null,
                writerZone(footer, jobZone));
    }

    private static ZoneId writerZone(Footer footer, ZoneId jobZone) {
        String zone = footer.property("org.apache.spark.timeZone");
        try {
            return zone == null ? jobZone : ZoneId.of(zone, ZoneId.SHORT_IDS);
        } catch (DateTimeException unknown) {
            return jobZone;
        }
    }

    boolean appliesTo(ValueType valueType) {
        Kind kind = valueType.type().kind();
        return valueType.form() == ValueType.Form.INT96
                ? int96
                : dates && (kind == Kind.DATE || kind == Kind.TIMESTAMP);
    }

    /** Rebases the cells from a row on. */
    void rebase(NumberVector cells, int from, ValueType valueType) {
        long[] values = cells.unscaled();
        boolean days = valueType.type().kind() == Kind.DATE;
        long firstAgreed = days ? FIRST_GREGORIAN_DAY : Decimals.raise(FIRST_AGREED_SECOND, valueType.scale());
        Calendar calendar = null;
        for (int row = from; row < cells.size(); row++) {
            if (cells.scale(row) == NumberVector.WIDE ? values[row] > 0 : values[row] >= firstAgreed) {
                continue;
            }
            if (calendar == null) {
                calendar = new GregorianCalendar(TimeZone.getTimeZone(days ? ZoneOffset.UTC : zone), Locale.ROOT);
            }
            if (days) {
                values[row] = rebase(values[row] * SECONDS_PER_DAY, calendar) / SECONDS_PER_DAY;
            } else {
                BigDecimal stored = cells.decimal(row);
                long second = stored.setScale(0, RoundingMode.FLOOR).longValue();
                cells.set(row, stored.add(BigDecimal.valueOf(rebase(second, calendar) - second)));
            }
        }
    }

    private static long rebase(long second, Calendar calendar) {
        calendar.setTimeInMillis(second * 1000);
        int year = calendar.get(Calendar.YEAR);
        // Days are added, since the 29th of February of a Julian leap year may not exist.
        return LocalDate.of(
                        calendar.get(Calendar.ERA) == GregorianCalendar.BC ? 1 - year : year,
                        calendar.get(Calendar.MONTH) + 1,
                        1)
                .plusDays(calendar.get(Calendar.DAY_OF_MONTH) - 1L)
                .atTime(LocalTime.of(
                        calendar.get(Calendar.HOUR_OF_DAY),
                        calendar.get(Calendar.MINUTE),
                        calendar.get(Calendar.SECOND)))
                .atZone(calendar.getTimeZone().toZoneId())
                .toEpochSecond();
    }
}
