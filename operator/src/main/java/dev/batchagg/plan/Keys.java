package dev.batchagg.plan;

import dev.batchagg.column.ColumnType;
import dev.batchagg.condition.CellTest;
import dev.batchagg.condition.Condition;
import dev.batchagg.error.InvalidJobException;
import dev.batchagg.job.ListOptions;
import dev.batchagg.job.Option;
import dev.batchagg.job.ResultOptions;
import dev.batchagg.rows.RowRules;
import dev.batchagg.time.Granularity;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.LongStream;

/** Binds the keys: the time bucket, then the columns of {@code --group-by}, with the values that each keeps. */
final class Keys {
    /** A cube has a set of groups for every subset of its keys, and each row goes to all of them. */
    private static final int MAX_CUBE_KEYS = 12;

    /** A grouping id has a bit for each key. */
    private static final int MAX_ROLLUP_KEYS = Long.SIZE - 1;

    private final Query query;
    private final List<Definitions.Key> definitions = new ArrayList<>();
    private final List<RowRules.Key> rules = new ArrayList<>();
    private final List<Condition> filters = new ArrayList<>();

    Keys(Query query, Readings readings, RowFilter rowFilter, List<ColumnLists.Chosen> groupBy) {
        this.query = query;
        ColumnLists.Chosen time = rowFilter.time();
        Granularity granularity = query.granularity();
        if (time != null && granularity != null && !granularity.isAll()) {
            ColumnType type = granularity.hasBuckets() ? ColumnType.TIMESTAMP : rowFilter.instantType();
            definitions.add(
                    new Definitions.Key(time.name(), readings.name(time.column()), type, false, true, List.of()));
            rules.add(new RowRules.Key(RowRules.TIME, null));
        }
        Map<Integer, Set<String>> keptValues = keptValues(readings, groupBy);
        for (ColumnLists.Chosen key : groupBy) {
            ColumnType type = readings.ownType(key.column());
            if (type.isList()) {
                throw new InvalidJobException("Cannot group by \"" + key.name() + "\": it is a list of lists.");
            }
            Condition.Operand cells = readings.read(key.column(), type);
            List<String> kept = List.copyOf(keptValues.getOrDefault(key.column(), Set.of()));
            CellTest test = kept.isEmpty()
                    ? null
                    : Literal.anyOf(
                            kept.stream().map(value -> literal(type, value)).toList());
            if (test != null) {
                filters.add(new Condition.Match(cells.column(), test));
            }
            definitions.add(new Definitions.Key(
                    key.name(), readings.name(key.column()), type, cells.type().isList(), false, kept));
            rules.add(new RowRules.Key(cells.column(), test));
        }
    }

    private Map<Integer, Set<String>> keptValues(Readings readings, List<ColumnLists.Chosen> groupBy) {
        Map<Integer, Set<String>> kept = new HashMap<>();
        query.job().lists().keepValues().forEach((name, values) -> {
            int column = readings.find(name);
            if (groupBy.stream().noneMatch(key -> key.column() == column)) {
                throw ListOptions.KEEP_VALUES.invalid(
                        name, "it is not in --group-by. To keep rows by another column, use --where.");
            }
            kept.computeIfAbsent(column, added -> new TreeSet<>()).addAll(values);
        });
        return kept;
    }

    private Literal literal(ColumnType type, String value) {
        return Literal.as(
                type, new Term(Term.Kind.TEXT, value, List.of(), new Place(ListOptions.KEEP_VALUES, value, 0)), query);
    }

    List<Definitions.Key> definitions() {
        return List.copyOf(definitions);
    }

    List<RowRules.Key> rules() {
        return List.copyOf(rules);
    }

    /** What a row must meet to have a kept value in every key. */
    List<Condition> filters() {
        return filters;
    }

    /** The grouping id of each set of subtotals, and of the groups themselves. Empty without subtotals. */
    List<Long> groupingSets() {
        ResultOptions.Subtotals subtotals = query.job().result().subtotals();
        if (subtotals == null) {
            return List.of();
        }
        int count = definitions.size();
        boolean isCube = subtotals == ResultOptions.Subtotals.CUBE;
        int most = isCube ? MAX_CUBE_KEYS : MAX_ROLLUP_KEYS;
        if (count == 0 || count > most) {
            throw ResultOptions.SUBTOTALS.invalid(
                    Option.word(subtotals),
                    "it takes from 1 to " + most + " keys in --group-by, and the job has " + count + ".");
        }
        LongStream ids = isCube
                ? LongStream.range(0, 1L << count)
                : LongStream.rangeClosed(0, count).map(keys -> (1L << keys) - 1);
        return ids.boxed().toList();
    }
}
