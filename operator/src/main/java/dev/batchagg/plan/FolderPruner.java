package dev.batchagg.plan;

import dev.batchagg.column.ColumnType;
import dev.batchagg.column.Vector;
import dev.batchagg.condition.Condition;
import dev.batchagg.error.InvalidJobException;
import dev.batchagg.io.input.ColumnNames;
import dev.batchagg.io.input.FolderFilter;
import dev.batchagg.io.input.ReadOptions;
import dev.batchagg.io.input.Scan;
import dev.batchagg.io.input.SourceColumn;
import dev.batchagg.io.text.CellParser;
import dev.batchagg.job.Job;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Rules out {@code key=value} folders before any file is open. The job's filters are bound to the folders' columns and
 * to stand-ins for the files', of which nothing is known.
 */
final class FolderPruner implements FolderFilter {
    private final Query query;
    private final List<String> folderColumns;
    private final List<Bound> filters = new ArrayList<>();

    private record Bound(Condition condition, List<Scan.Column> columns, List<CellParser> parsers) {}

    FolderPruner(Query query, List<String> folderColumns) {
        this.query = query;
        this.folderColumns = folderColumns;
        Schema schema = schema();
        // What an aggregation does to a column changes how it compares, and patterns cannot be resolved yet. So a
        // folder stays if it would with either reading.
        List<Integer> aggregated = new ArrayList<>();
        for (String name : query.aggregatedNames()) {
            aggregated.addAll(schema.names().glob(name.equals(ColumnLists.NUMERIC) ? "*" : name));
        }
        try {
            filters.add(bind(schema, List.of()));
            filters.add(bind(schema, aggregated));
        } catch (InvalidJobException e) {
            // Binding to the real columns says what is wrong, if anything is. Until then, every folder stays.
            filters.add(new Bound(new Condition.And(List.of()), List.of(), List.of()));
        }
    }

    private Schema schema() {
        ReadOptions options = query.job().readOptions(List.of());
        Map<String, String> renames = new HashMap<>();
        options.renames().forEach((from, to) -> renames.put(ColumnNames.looseKey(from), to));
        Set<String> names = new LinkedHashSet<>();
        folderColumns.forEach(name -> names.add(renames.getOrDefault(ColumnNames.looseKey(name), name)));
        Set<String> known = names.stream().map(ColumnNames::looseKey).collect(Collectors.toCollection(HashSet::new));
        if (names.size() < folderColumns.size()) {
            return Schema.of(List.of(), "folders that share a name");
        }
        query.namedColumns().stream()
                .filter(name -> known.add(ColumnNames.looseKey(name)))
                .forEach(names::add);
        Map<String, ColumnType> types = new HashMap<>();
        options.types().forEach((name, type) -> types.put(ColumnNames.looseKey(name), type));
        List<SourceColumn> columns = new ArrayList<>();
        for (String name : names) {
            ColumnType type = types.get(ColumnNames.looseKey(name));
            columns.add(
                    type == null
                            ? new SourceColumn(name, ColumnType.STRING, SourceColumn.Typing.UNTYPED)
                            : new SourceColumn(name, type, SourceColumn.Typing.TYPED));
        }
        return Schema.of(columns, "the folders");
    }

    private Bound bind(Schema schema, List<Integer> numbers) {
        Job job = query.job();
        Readings readings = new Readings(schema, job);
        for (String name : ColumnLists.possibleNames(job.lists().multiValue())) {
            schema.names().glob(name).forEach(readings::useAsList);
        }
        for (String name : ColumnLists.possibleNames(job.aggregations().groupBy())) {
            schema.names().glob(name).forEach(readings::useAsKey);
        }
        RowFilter filter = new RowFilter(query, readings, new ColumnLists(schema));
        numbers.forEach(readings::useAsNumber);
        filter.bind();
        readings.settle();
        Condition condition = new Condition.And(filter.bind());
        ReadOptions.Values values = job.readOptions(List.of()).values();
        List<Scan.Column> columns = readings.columns();
        return new Bound(
                condition,
                columns,
                columns.stream()
                        .map(column -> new CellParser(values, column.type()))
                        .toList());
    }

    @Override
    public boolean keeps(Map<String, @Nullable String> values) {
        return filters.stream().anyMatch(filter -> filter.condition.mayMatch(column -> bounds(filter, column, values)));
    }

    /** Nothing is known of a value that does not fit: its rows are dirty, and have to be counted as such. */
    private @Nullable Vector bounds(Bound filter, int position, Map<String, @Nullable String> values) {
        Scan.Column column = filter.columns.get(position);
        if (column.index() >= folderColumns.size() || !values.containsKey(folderColumns.get(column.index()))) {
            return null;
        }
        String value = Objects.requireNonNullElse(values.get(folderColumns.get(column.index())), "");
        CellParser parser = filter.parsers.get(position);
        // The one value is both the least and the greatest.
        Vector ends = Vector.of(column.type());
        boolean fits = parser.append(value, ends);
        parser.append(value, ends);
        return fits ? ends : null;
    }
}
