package dev.batchagg.io.input;

import dev.batchagg.error.RefusedDataException;
import dev.batchagg.io.input.SourceColumn.Typing;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.TreeSet;

/** Joins the columns of many files by name. Files that share a layout cost one look-up each. */
final class SchemaBuilder {
    private final Map<String, String> renames;
    private final Set<String> unusedRenames;
    private final List<SourceColumn> columns = new ArrayList<>();
    private final List<String> firstFiles = new ArrayList<>();
    private final Map<String, List<Integer>> byLooseKey = new HashMap<>();
    private final Map<String, List<Integer>> byName = new HashMap<>();
    private final Map<Shape, Layout> layouts = new HashMap<>();
    private final Map<Integer, String> unreadable = new HashMap<>();
    private final Map<Integer, String> conflicts = new HashMap<>();
    private boolean shadowsFolders;

    SchemaBuilder(Map<String, String> renames) {
        this.renames = renames;
        this.unusedRenames = new TreeSet<>(renames.keySet());
    }

    private record Shape(List<SourceColumn> columns, List<String> folderKeys) {}

    Layout add(List<SourceColumn> own, Collection<String> folderKeys, String file) {
        return layouts.computeIfAbsent(new Shape(own, List.copyOf(folderKeys)), shape -> join(shape, file));
    }

    List<SourceColumn> columns() {
        return columns;
    }

    /** Whether a file has a column of the same name as the key of a folder above it. */
    boolean shadowsFolders() {
        return shadowsFolders;
    }

    Set<String> unusedRenames() {
        return unusedRenames;
    }

    /** Why a job cannot use a column, for those that it cannot. */
    Map<Integer, String> unreadable() {
        return unreadable;
    }

    /** Why a job must declare a column's type, for those whose files disagree. */
    Map<Integer, String> conflicts() {
        return conflicts;
    }

    private Layout join(Shape shape, String file) {
        List<SourceColumn> all = new ArrayList<>(shape.columns());
        shape.folderKeys().forEach(key -> all.add(Widening.untyped(key)));
        rename(all);
        ColumnNames own = new ColumnNames(all.subList(0, shape.columns().size()).stream()
                .map(SourceColumn::name)
                .toList());
        int[] targets = exactMatches(all);
        SortedMap<Integer, Integer> positions = new TreeMap<>();
        Map<String, Integer> spellings = new HashMap<>();
        own.names().forEach(name -> spellings.merge(ColumnNames.looseKey(name), 1, Integer::sum));
        for (int position = 0; position < all.size(); position++) {
            SourceColumn column = all.get(position);
            boolean isOwn = position < shape.columns().size();
            if (!isOwn && !own.matches(column.name()).isEmpty()) {
                shadowsFolders = true;
                continue;
            }
            String key = ColumnNames.looseKey(column.name());
            List<Integer> alike = byLooseKey.getOrDefault(key, List.of());
            int target = targets[position];
            if (target < 0
                    && alike.size() == 1
                    && spellings.getOrDefault(key, 0) <= 1
                    && !positions.containsKey(alike.get(0))) {
                target = alike.get(0);
            }
            if (target < 0) {
                target = append(column, file);
            } else {
                widen(target, column, file);
            }
            positions.put(target, position);
            noteProblems(target, column, own, file);
        }
        return new Layout(shape.columns(), positions);
    }

    private void rename(List<SourceColumn> all) {
        if (renames.isEmpty()) {
            return;
        }
        ColumnNames names = new ColumnNames(all.stream().map(SourceColumn::name).toList());
        renames.forEach((old, name) -> {
            for (int position : names.matches(old)) {
                all.set(
                        position,
                        new SourceColumn(
                                name,
                                all.get(position).type(),
                                all.get(position).typing()));
                unusedRenames.remove(old);
            }
        });
    }

    /** The second column of one name in a file is the second of that name in the input. */
    private int[] exactMatches(List<SourceColumn> all) {
        Map<String, Integer> occurrences = new HashMap<>();
        int[] targets = new int[all.size()];
        for (int position = 0; position < all.size(); position++) {
            String name = ColumnNames.canonical(all.get(position).name());
            int earlier = occurrences.merge(name, 1, Integer::sum) - 1;
            List<Integer> same = byName.getOrDefault(name, List.of());
            targets[position] = earlier < same.size() ? same.get(earlier) : -1;
        }
        return targets;
    }

    private int append(SourceColumn column, String file) {
        if (columns.size() == Input.MAX_COLUMNS) {
            throw new RefusedDataException(
                    "Cannot read " + file + ": with it the input has more than 100,000 columns, which is the limit.");
        }
        int index = columns.size();
        columns.add(column);
        firstFiles.add(file);
        byName.computeIfAbsent(ColumnNames.canonical(column.name()), name -> new ArrayList<>(1))
                .add(index);
        byLooseKey
                .computeIfAbsent(ColumnNames.looseKey(column.name()), key -> new ArrayList<>(1))
                .add(index);
        return index;
    }

    private void widen(int index, SourceColumn column, String file) {
        SourceColumn known = columns.get(index);
        if (known.typing() == Typing.UNSUPPORTED || column.typing() == Typing.UNSUPPORTED) {
            columns.set(index, new SourceColumn(known.name(), known.type(), Typing.UNSUPPORTED));
            return;
        }
        SourceColumn common = Widening.common(known, column);
        if (common != null) {
            columns.set(index, common);
        } else {
            conflicts.putIfAbsent(
                    index,
                    "Cannot read column \"" + known.name() + "\" as one type: it is " + known.type()
                            + " in " + firstFiles.get(index) + " and " + column.type() + " in " + file
                            + ". Say which to read it as with --types '" + known.name() + ":TYPE'.");
        }
    }

    private void noteProblems(int index, SourceColumn column, ColumnNames own, String file) {
        if (column.typing() == Typing.UNSUPPORTED) {
            unreadable.putIfAbsent(
                    index,
                    "Cannot use column \"" + column.name() + "\" of " + file
                            + ": it holds maps, lists of records or values of several types. Use columns of plain values or lists of them.");
        } else if (own.matches(column.name()).size() > 1) {
            unreadable.putIfAbsent(
                    index,
                    "Cannot tell which column \"" + column.name() + "\" means: " + file + " has "
                            + own.matches(column.name()).size()
                            + " of that name. Give them different names in the file, or with --columns and --skip-lines.");
        }
    }
}
