package dev.batchagg.plan;

import dev.batchagg.column.ColumnType;
import dev.batchagg.time.Instants;
import java.io.Serializable;
import java.time.ZoneId;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;

/**
 * What a filter takes each of its columns for. The same SQL passes other rows where text is read as numbers, or times
 * are in another zone.
 */
public record Meanings(Map<String, String> byColumn) implements Serializable {
    static final Meanings NONE = new Meanings(Map.of());

    public Meanings {
        byColumn = new TreeMap<>(byColumn);
    }

    static String of(ColumnType type, ZoneId zone) {
        ColumnType scalar = type.scalar();
        String values = Instants.isTime(scalar)
                ? "times in " + (zone.normalized().getId().equals("Z") ? "UTC" : zone.normalized())
                : scalar.isNumeric() ? "numbers" : scalar.isBytes() ? "text" : scalar.toString();
        return type.isList() ? "lists of " + values : values;
    }

    /** Whether a column means the same to both, or one does not read it. */
    public boolean agreeOn(String column, Meanings other) {
        String own = byColumn.get(column);
        return own == null || own.equals(other.byColumn.getOrDefault(column, own));
    }

    @Override
    public String toString() {
        return byColumn.entrySet().stream()
                .map(own -> '"' + own.getKey() + "\" as " + own.getValue())
                .collect(Collectors.joining(", "));
    }
}
