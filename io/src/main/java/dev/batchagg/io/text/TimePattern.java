package dev.batchagg.io.text;

import dev.batchagg.error.InvalidJobException;
import java.text.Format;
import java.text.ParsePosition;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.ResolverStyle;
import java.time.temporal.ChronoField;
import java.time.temporal.TemporalAccessor;
import java.time.temporal.TemporalQueries;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Reads times by a Java pattern. What the pattern leaves out below its smallest field is that field's start. */
final class TimePattern {
    /** No two of its fields are alike, and it is past noon. */
    private static final ZonedDateTime SAMPLE = ZonedDateTime.of(2001, 11, 23, 17, 45, 56, 0, ZoneOffset.UTC);

    private final Format format;

    TimePattern(String pattern) {
        try {
            // Strict resolving refuses 30 February, and needs an era for the "yyyy" that people write.
            format = new DateTimeFormatterBuilder()
                    .parseCaseInsensitive()
                    .appendPattern(pattern)
                    .parseDefaulting(ChronoField.ERA, 1)
                    .toFormatter(Locale.US)
                    .withResolverStyle(ResolverStyle.STRICT)
                    .toFormat();
            // Optional sections are often alternatives, which would all be printed at once.
            if (!pattern.contains("[") && !readsWhatItPrints()) {
                throw new IllegalArgumentException("its fields do not add up to a time (yyyy is the year, MM the month,"
                        + " dd the day, HH the hour and mm the minute; hh needs a, for AM or PM)");
            }
        } catch (IllegalArgumentException e) {
            throw new InvalidJobException(
                    "Invalid --time-format \"" + pattern + "\": " + e.getMessage()
                            + ". Give a Java pattern such as dd/MM/yyyy HH:mm, or epoch-seconds or epoch-millis.",
                    e);
        }
    }

    /** False where a field would be passed over, as the week is in "yyyy-ww", or no date follows, as from "YYYY-MM-dd". */
    private boolean readsWhatItPrints() {
        String text = format.format(SAMPLE);
        if (!(format.parseObject(text, new ParsePosition(0)) instanceof TemporalAccessor fields)) {
            return false;
        }
        LocalDate date = date(fields);
        LocalTime time = time(fields);
        return date != null
                && time != null
                && format.format(date.atTime(time).atZone(ZoneOffset.UTC)).equals(text);
    }

    boolean parse(String text, TimeText target) {
        ParsePosition position = new ParsePosition(0);
        if (!(format.parseObject(text, position) instanceof TemporalAccessor fields)
                || position.getIndex() < text.length()) {
            return false;
        }
        LocalDate date = date(fields);
        LocalTime time = time(fields);
        if (date == null || time == null || Math.abs(date.getYear()) > 9999) {
            return false;
        }
        ZoneId zone = fields.query(TemporalQueries.offset());
        zone = zone == null ? fields.query(TemporalQueries.zoneId()) : zone;
        int offset = zone == null
                ? TimeText.NO_OFFSET
                : zone.getRules().getOffset(date.atTime(time)).getTotalSeconds();
        target.set(
                date.toEpochDay() * TimeText.DAY_SECONDS + time.toSecondOfDay(),
                time.get(ChronoField.NANO_OF_SECOND),
                offset);
        return true;
    }

    private static @Nullable LocalDate date(TemporalAccessor fields) {
        LocalDate date = fields.query(TemporalQueries.localDate());
        if (date != null || !fields.isSupported(ChronoField.YEAR) || fields.isSupported(ChronoField.DAY_OF_MONTH)) {
            return date;
        }
        long month = field(fields, ChronoField.MONTH_OF_YEAR, 1);
        return month < 1 || month > 12 ? null : LocalDate.of(fields.get(ChronoField.YEAR), (int) month, 1);
    }

    /** Null for an hour that could be before or after noon, and for a minute with no hour. */
    private static @Nullable LocalTime time(TemporalAccessor fields) {
        LocalTime time = fields.query(TemporalQueries.localTime());
        if (time != null || fields.isSupported(ChronoField.HOUR_OF_AMPM)) {
            return time;
        }
        if (fields.isSupported(ChronoField.MINUTE_OF_HOUR) && !fields.isSupported(ChronoField.HOUR_OF_DAY)) {
            return null;
        }
        long hour = field(fields, ChronoField.HOUR_OF_DAY, 0);
        long minute = field(fields, ChronoField.MINUTE_OF_HOUR, 0);
        long second = field(fields, ChronoField.SECOND_OF_MINUTE, 0);
        return hour > 23 || minute > 59 || second > 59 ? null : LocalTime.of((int) hour, (int) minute, (int) second);
    }

    private static long field(TemporalAccessor fields, ChronoField field, long otherwise) {
        return fields.isSupported(field) ? fields.getLong(field) : otherwise;
    }
}
