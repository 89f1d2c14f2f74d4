package dev.batchagg.time;

import java.io.Serializable;
import java.time.LocalDateTime;
import java.time.ZoneOffset;

/** Evenly spaced readings of a wall clock, as seconds since 1970-01-01T00:00 on it. */
sealed interface Grid extends Serializable {
    long DAY = 86_400;

    /** The last point at or before a reading. */
    long floor(long wallClock);

    /** The first point after a reading. */
    long next(long wallClock);

    /** The least distance between two points. */
    long shortestStep();

    /** Whether every point of the other grid is one of this. */
    boolean holds(Grid other);

    /** Points a fixed number of seconds apart, one of them at the phase, which is below that number. */
    record Seconds(long step, long phase) implements Grid {
        public Seconds {
            phase = Math.floorMod(phase, step);
        }

        @Override
        public long floor(long wallClock) {
            return wallClock - Math.floorMod(wallClock - phase, step);
        }

        @Override
        public long next(long wallClock) {
            return floor(wallClock) + step;
        }

        @Override
        public long shortestStep() {
            return step;
        }

        @Override
        public boolean holds(Grid other) {
            long point = other.floor(0);
            return floor(point) == point && (other instanceof Seconds ? other.shortestStep() : DAY) % step == 0;
        }
    }

    /** Points whole months from an origin. In a month too short for the origin's day, the point is on the last day. */
    record Months(long step, LocalDateTime origin) implements Grid {
        @Override
        public long floor(long wallClock) {
            return point(index(wallClock));
        }

        @Override
        public long next(long wallClock) {
            return point(index(wallClock) + 1);
        }

        @Override
        public long shortestStep() {
            return 28 * DAY * step;
        }

        @Override
        public boolean holds(Grid other) {
            return other instanceof Months months
                    && months.step % step == 0
                    && monthsTo(months.origin) % step == 0
                    && months.origin.getDayOfMonth() == origin.getDayOfMonth()
                    && months.origin.toLocalTime().equals(origin.toLocalTime());
        }

        private long index(long wallClock) {
            long index = Math.floorDiv(monthsTo(LocalDateTime.ofEpochSecond(wallClock, 0, ZoneOffset.UTC)), step);
            return point(index) <= wallClock ? index : index - 1;
        }

        private long monthsTo(LocalDateTime time) {
            return 12L * (time.getYear() - origin.getYear()) + time.getMonthValue() - origin.getMonthValue();
        }

        private long point(long index) {
            return origin.plusMonths(index * step).toEpochSecond(ZoneOffset.UTC);
        }
    }
}
