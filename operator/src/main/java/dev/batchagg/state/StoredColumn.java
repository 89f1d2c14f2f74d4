package dev.batchagg.state;

import dev.batchagg.column.ColumnType;
import dev.batchagg.io.input.Scan;
import dev.batchagg.io.input.SourceColumn;
import dev.batchagg.json.Json;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * A column that a stored job read: enough to plan that job again without its files.
 *
 * @param isNumber whether untyped text was read as numbers
 */
public record StoredColumn(SourceColumn source, boolean isNumber) {
    /** The columns of a scan, in the input's order. */
    public static List<StoredColumn> readBy(Scan scan, List<SourceColumn> input) {
        Map<Integer, StoredColumn> columns = new TreeMap<>();
        for (Scan.Column read : scan.columns()) {
            SourceColumn source = input.get(read.index());
            ColumnType type =
                    read.type().isList() && !source.type().isList() ? ColumnType.listOf(source.type()) : source.type();
            StoredColumn column = new StoredColumn(
                    new SourceColumn(source.name(), type, source.typing()),
                    read.type().scalar().equals(ColumnType.NUMBER));
            columns.merge(read.index(), column, (one, other) -> one.isNumber ? one : other);
        }
        return List.copyOf(columns.values());
    }

    Json toJson() {
        return new Json()
                .put("name", source.name())
                .put("type", source.type().toString())
                .put("typed", source.typing() == SourceColumn.Typing.TYPED)
                .put("number", isNumber);
    }

    static StoredColumn read(Json json) {
        SourceColumn.Typing typing = json.truth("typed") ? SourceColumn.Typing.TYPED : SourceColumn.Typing.UNTYPED;
        return new StoredColumn(
                new SourceColumn(json.text("name"), ColumnType.parse(json.text("type")), typing), json.truth("number"));
    }
}
