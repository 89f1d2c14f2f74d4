package dev.batchagg.plan;

import static java.util.Objects.requireNonNull;

import dev.batchagg.column.ColumnType;
import dev.batchagg.condition.CellTest;
import dev.batchagg.condition.Condition;
import dev.batchagg.time.Instants;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Binds what decides whether a row is used, apart from its keys: the time column, {@code --where} and intervals. */
final class RowFilter {
    private final Query query;
    private final Readings readings;
    private final ColumnLists.@Nullable Chosen time;
    private final ColumnType timeType;

    RowFilter(Query query, Readings readings, ColumnLists lists) {
        this.query = query;
        this.readings = readings;
        String name = query.job().time().column();
        time = name == null ? null : lists.named(name);
        timeType = time == null ? ColumnType.TIMESTAMP : readings.useAsTime(time.column(), query.job());
    }

    /** The time column, if the job has one. */
    ColumnLists.@Nullable Chosen time() {
        return time;
    }

    /** Where a batch has the time column. */
    int timePosition() {
        return readings.read(requireNonNull(time).column(), timeType).column();
    }

    /** The type of the time column once its values are instants. */
    ColumnType instantType() {
        return ColumnType.temporal(ColumnType.Kind.TIMESTAMP, Math.max(timeType.scale(), ColumnType.TIMESTAMP.scale()));
    }

    /** The conditions that a row must meet. */
    List<Condition> bind() {
        List<Condition> conditions = new ArrayList<>();
        if (query.where() != null) {
            conditions.add(new ConditionBinder(readings, query).bind(query.where()));
        }
        if (!query.intervals().isEmpty()) {
            conditions.add(new Condition.Or(
                    query.intervals().stream().map(this::within).toList()));
        }
        return conditions;
    }

    private Condition within(Definitions.Interval interval) {
        ZoneId zone = query.times().zone();
        return new Condition.Match(
                timePosition(),
                new CellTest.NumberRange(
                        new CellTest.End<>(Instants.valueIn(timeType, interval.from(), zone), true),
                        new CellTest.End<>(Instants.valueIn(timeType, interval.to(), zone), false)));
    }
}
