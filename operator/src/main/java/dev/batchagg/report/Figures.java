package dev.batchagg.report;

import java.time.Duration;
import java.util.List;
import java.util.Locale;

/** Numbers as the report writes them, whatever the machine's locale. */
final class Figures {
    private static final List<String> UNITS = List.of("bytes", "KiB", "MiB", "GiB", "TiB", "PiB", "EiB");

    private Figures() {}

    static String count(long count) {
        return String.format(Locale.ROOT, "%,d", count);
    }

    static String count(long count, String noun) {
        return count(count) + " " + noun + (count == 1 ? "" : "s");
    }

    /** A share from 0 to 100, to one decimal place. */
    static double percent(long part, long whole) {
        return whole == 0 ? 0 : Math.round(1000.0 * part / whole) / 10.0;
    }

    static String bytes(long bytes) {
        int unit = (Long.SIZE - 1 - Long.numberOfLeadingZeros(bytes | 1)) / 10;
        return unit == 0
                ? count(bytes, "byte")
                : String.format(Locale.ROOT, "%.1f %s", (double) bytes / (1L << (10 * unit)), UNITS.get(unit));
    }

    static String duration(Duration duration) {
        return duration.toMinutes() == 0
                ? String.format(Locale.ROOT, "%.1f s", duration.toMillis() / 1000.0)
                : duration.toMinutes() + " min " + duration.toSecondsPart() + " s";
    }
}
