package dev.batchagg.plan;

import static java.util.Objects.requireNonNull;

import dev.batchagg.error.InvalidJobException;
import dev.batchagg.io.input.FolderFilter;
import dev.batchagg.job.AggregationOptions;
import dev.batchagg.job.FilterOptions;
import dev.batchagg.job.Job;
import dev.batchagg.job.Option;
import dev.batchagg.job.ResultOptions;
import dev.batchagg.job.TimeOptions;
import dev.batchagg.time.Granularity;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A job with its expressions parsed and its flags checked against each other, before any file is opened. */
public final class Query {
    private final Job job;
    private final @Nullable Term where;
    private final @Nullable Term having;
    private final List<Derived> derived = new ArrayList<>();
    private final @Nullable Granularity granularity;
    private final List<Definitions.Interval> intervals;
    private @Nullable Times times;

    /** One {@code --aggregate}. */
    record Derived(String name, Term expression) {}

    private Query(Job job) {
        this.job = job;
        checkFlags();
        // A wrong pattern is refused here, and not first by a task.
        times = job.time().format() == null ? null : new Times(job);
        where = condition(FilterOptions.WHERE, job.filters().where());
        having = condition(ResultOptions.HAVING, job.result().having());
        for (String expression : job.aggregations().expressions()) {
            Tokens tokens = new Tokens(AggregationOptions.AGGREGATE, expression);
            derived.add(new Derived(tokens.removeAlias(), SqlParser.parse(tokens)));
        }
        granularity = job.isSet(TimeOptions.TIME_COLUMN) ? parseGranularity() : null;
        intervals = job.time().intervals().stream()
                .map(text -> times().interval(text))
                .toList();
        if (job.time().fillGaps() && !requireNonNull(granularity).hasBuckets()) {
            throw new InvalidJobException("Cannot use --fill-gaps without buckets. Give a --granularity such as day.");
        }
    }

    /** Throws {@link InvalidJobException} if the job is wrong whatever its input. */
    public static Query of(Job job) {
        return new Query(job);
    }

    private void checkFlags() {
        for (Option option : List.of(
                TimeOptions.GRANULARITY,
                TimeOptions.INTERVAL,
                TimeOptions.FILL_GAPS,
                AggregationOptions.FIRST,
                AggregationOptions.LAST)) {
            needs(option, TimeOptions.TIME_COLUMN);
        }
        needs(TimeOptions.ORIGIN, TimeOptions.GRANULARITY);
        needs(ResultOptions.LIMIT_PER, ResultOptions.LIMIT);
        if (!job.isSet(TimeOptions.INTERVAL)
                && !job.isSet(AggregationOptions.FIRST)
                && !job.isSet(AggregationOptions.LAST)
                && !job.isSet(AggregationOptions.AGGREGATE)) {
            needs(TimeOptions.TIME_COLUMN, TimeOptions.GRANULARITY);
        }
    }

    private void needs(Option option, Option other) {
        boolean isOff =
                option.kind() == Option.Kind.SWITCH && job.values(option).contains("false");
        if (job.isSet(option) && !isOff && !job.isSet(other)) {
            throw new InvalidJobException("Cannot use " + option.flag() + " without " + other.flag() + ".");
        }
    }

    private static @Nullable Term condition(Option option, @Nullable String text) {
        return text == null ? null : SqlParser.parse(new Tokens(option, text));
    }

    private Granularity parseGranularity() {
        String origin = job.time().origin();
        Instant start = origin == null ? null : times().parse(origin);
        if (origin != null && start == null) {
            throw TimeOptions.ORIGIN.invalid(origin, "expected a time such as 2024-01-01T06:00:00Z.");
        }
        return Granularity.of(
                Objects.requireNonNullElse(job.time().granularity(), "all"),
                job.time().zone(),
                start);
    }

    /** Every name and glob that may be a column of the input, by which the header of a text file is found. */
    public List<String> namedColumns() {
        Set<String> names = new LinkedHashSet<>(job.values(TimeOptions.TIME_COLUMN));
        names.addAll(ColumnLists.possibleNames(job.aggregations().groupBy()));
        names.addAll(aggregatedNames());
        names.addAll(ColumnLists.possibleNames(job.lists().multiValue()));
        if (where != null) {
            where.find(Term.Kind.COLUMN).forEach(column -> names.add(column.text()));
        }
        names.addAll(job.input().types().keySet());
        names.addAll(job.input().renames().keySet());
        names.remove(ColumnLists.NUMERIC);
        return List.copyOf(names);
    }

    /** The names and patterns in aggregations. */
    List<String> aggregatedNames() {
        List<String> names = new ArrayList<>();
        job.aggregations().requests().forEach(request -> names.addAll(ColumnLists.possibleNames(request.columns())));
        derived.forEach(column -> column.expression().find(Term.Kind.COLUMN).forEach(name -> names.add(name.text())));
        return names;
    }

    /** Tells which {@code key=value} folders can hold a row that passes the job's filters. */
    public FolderFilter folderFilter(List<String> folderColumns) {
        boolean filters = where != null || !intervals.isEmpty();
        return filters && !folderColumns.isEmpty() ? new FolderPruner(this, folderColumns) : FolderFilter.ALL;
    }

    public Job job() {
        return job;
    }

    @Nullable
    Term where() {
        return where;
    }

    @Nullable
    Term having() {
        return having;
    }

    List<Derived> derived() {
        return derived;
    }

    /** Null if the job has no time column. */
    @Nullable
    Granularity granularity() {
        return granularity;
    }

    List<Definitions.Interval> intervals() {
        return intervals;
    }

    Times times() {
        if (times == null) {
            times = new Times(job);
        }
        return times;
    }
}
