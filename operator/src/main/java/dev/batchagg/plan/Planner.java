package dev.batchagg.plan;

import static java.util.Objects.requireNonNull;

import dev.batchagg.aggregate.AggregateFunction;
import dev.batchagg.aggregate.AggregationPlan;
import dev.batchagg.aggregate.Formula;
import dev.batchagg.column.ColumnType;
import dev.batchagg.column.Field;
import dev.batchagg.condition.Condition;
import dev.batchagg.io.input.RangeFilter;
import dev.batchagg.io.input.Scan;
import dev.batchagg.job.AggregationOptions;
import dev.batchagg.job.FilterOptions;
import dev.batchagg.job.Job;
import dev.batchagg.job.ListOptions;
import dev.batchagg.rows.RowRules;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Binds a job to a schema, so that every mistake in it shows before anything runs. */
public final class Planner {
    private static final String GROUP_SIZE = "group_size";
    private static final String GROUPING_ID = "grouping_id";

    private final Query query;
    private final Job job;
    private final Schema schema;
    private final ColumnLists lists;
    private final Readings readings;
    private final RowFilter rowFilter;
    private final Measures measures;

    /** One column of a flag such as {@code --sum}. */
    private record Requested(String name, AggregateFunction function, ColumnLists.Chosen column) {}

    private Planner(Query query, Schema schema) {
        this.query = query;
        this.schema = schema;
        job = query.job();
        lists = new ColumnLists(schema);
        readings = new Readings(schema, job);
        lists.choose(ListOptions.MULTI_VALUE, job.lists().multiValue(), Set.of())
                .forEach(list -> readings.useAsList(list.column()));
        rowFilter = new RowFilter(query, readings, lists);
        measures = new Measures(query, readings, rowFilter);
    }

    /** Throws {@link InvalidJobException} if the job does not fit the schema. */
    public static Plan plan(Query query, Schema schema) {
        return new Planner(query, schema).plan();
    }

    private Plan plan() {
        ColumnLists.Chosen time = rowFilter.time();
        Set<Integer> keyColumns = new HashSet<>(time == null ? Set.of() : Set.of(time.column()));
        List<ColumnLists.Chosen> groupBy =
                lists.choose(AggregationOptions.GROUP_BY, job.aggregations().groupBy(), keyColumns);
        groupBy.forEach(key -> keyColumns.add(key.column()));
        groupBy.forEach(key -> readings.useAsKey(key.column()));
        List<Requested> requested = requested(keyColumns);
        settleTypes(requested);

        Keys keys = new Keys(query, readings, rowFilter, groupBy);
        RowRules.Time timeRule =
                time == null ? null : new RowRules.Time(rowFilter.timePosition(), requireNonNull(query.granularity()));
        List<String> names = new ArrayList<>(List.of(GROUP_SIZE));
        List<Formula> results = new ArrayList<>(List.of(new Formula.GroupSize()));
        for (Requested column : requested) {
            names.add(column.name);
            results.add(measures.bind(column.function, column.column));
        }
        // What is read from here on is for expressions and filters, where a null removes no row.
        List<Integer> required =
                job.filters().nulls() == FilterOptions.Nulls.SKIP ? List.of() : inInputOrder(readings.columns());
        for (Query.Derived column : query.derived()) {
            names.add(column.name());
            results.add(measures.bind(column.expression()));
        }
        Condition filter = filter(keys);

        AggregationPlan aggregation = new AggregationPlan(
                keys.definitions().stream().map(Definitions.Key::type).toList(),
                measures.inputs().stream().map(Definitions.Input::type).toList(),
                measures.measures(),
                List.copyOf(results),
                keys.groupingSets());
        RowRules rules = new RowRules(
                schema.names().names(),
                readings.columns(),
                filter,
                required,
                timeRule,
                keys.rules(),
                measures.feeds(),
                new RowRules.Lists(
                        job.lists().duplicates() == ListOptions.Duplicates.DROP,
                        job.lists().noUnnest()));
        List<Field> fields = fields(keys, names, aggregation);
        return new Plan(
                new Scan(
                        rules.columns(),
                        job.output().writeBadData(),
                        filter == null ? RangeFilter.NONE : bounds -> filter.mayMatch(bounds::of)),
                rules,
                aggregation,
                fields,
                new ResultColumns(fields).arrange(query, aggregation.keys().size()),
                definitions(keys),
                lists.notices());
    }

    private List<Requested> requested(Set<Integer> keyColumns) {
        boolean prefix = job.aggregations().nameFormat() == AggregationOptions.NameFormat.PREFIX;
        List<Requested> requested = new ArrayList<>();
        for (AggregationOptions.Request request : job.aggregations().requests()) {
            AggregateFunction function = measures.function(request.function());
            for (ColumnLists.Chosen column : lists.choose(request.option(), request.columns(), keyColumns)) {
                String name =
                        prefix ? request.function() + "_" + column.name() : column.name() + "_" + request.function();
                requested.add(new Requested(name, function, column));
            }
        }
        return requested;
    }

    /** Any use can make a column a number for all the others, so all are seen once before any is bound for good. */
    private void settleTypes(List<Requested> requested) {
        for (Requested column : requested) {
            if (column.function.readsNumbers()) {
                readings.useAsNumber(column.column.column());
            }
        }
        query.derived().forEach(column -> measures.survey(column.expression()));
        rowFilter.bind();
        readings.settle();
    }

    private static List<Integer> inInputOrder(List<Scan.Column> columns) {
        return IntStream.range(0, columns.size())
                .boxed()
                .sorted(Comparator.comparingInt(
                        position -> columns.get(position).index()))
                .toList();
    }

    private @Nullable Condition filter(Keys keys) {
        List<Condition> conditions = new ArrayList<>(rowFilter.bind());
        conditions.addAll(keys.filters());
        if (conditions.isEmpty()) {
            return null;
        }
        return conditions.size() == 1 ? conditions.get(0) : new Condition.And(conditions);
    }

    private static List<Field> fields(Keys keys, List<String> names, AggregationPlan aggregation) {
        List<Field> fields = new ArrayList<>();
        keys.definitions().forEach(key -> fields.add(new Field(key.name(), key.type())));
        for (int result = 0; result < names.size(); result++) {
            fields.add(new Field(
                    names.get(result), aggregation.results().get(result).type(aggregation.measures())));
        }
        if (!aggregation.groupingSets().isEmpty()) {
            fields.add(new Field(GROUPING_ID, ColumnType.BIGINT));
        }
        return List.copyOf(fields);
    }

    private Definitions definitions(Keys keys) {
        ColumnLists.Chosen time = rowFilter.time();
        return new Definitions(
                keys.definitions(),
                measures.inputs(),
                measures.descriptions(),
                time == null ? null : readings.name(time.column()),
                query.granularity(),
                query.where() == null ? null : readings.canonical(query.where()),
                query.intervals(),
                readings.meanings(
                        new Condition.And(rowFilter.bind()), job.time().zone()),
                lists.chosen());
    }
}
