package dev.batchagg.group;

import dev.batchagg.column.BytesVector;
import dev.batchagg.column.ColumnType;
import dev.batchagg.column.Vector;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Predicate;

/** Turns keys into group ids: 0, 1, 2 and so on, as they first come. With no key, all rows are group 0. */
public final class GroupTable {
    private static final int FEW_VALUES_DIVISOR = 64;

    private final List<ColumnType> types;
    private final KeyColumn[] columns;
    private IdTable table;

    public GroupTable(List<ColumnType> types) {
        this.types = types;
        columns = new KeyColumn[types.size()];
        Arrays.setAll(columns, column -> KeyColumn.of(types.get(column)));
        table = columns.length == 1 ? columns[0] : new TupleKeys(columns);
    }

    /** Writes each row's group. The keys are the list's first columns. */
    public void assign(List<Vector> keys, int rows, int[] groups) {
        if (columns.length == 1) {
            columns[0].assign(keys.get(0), rows, groups);
        } else if (columns.length == 0 && table.size() > 0) {
            Arrays.fill(groups, 0, rows, 0);
        } else {
            ((TupleKeys) table).assign(keys, rows, groups);
        }
    }

    /** Like {@link #assign}, for keys that hardly repeat: to spare the lookups, equal keys may get different groups. */
    public void append(List<Vector> keys, int rows, int[] groups) {
        if (columns.length == 1) {
            columns[0].append(keys.get(0), rows, groups);
        } else {
            ((TupleKeys) table).append(keys, rows, groups);
        }
    }

    public int size() {
        return table.size();
    }

    /** A hash of the group's key, the same in every table. */
    public long hash(int group) {
        return table.hash(group);
    }

    /** The length of the text in the key of each group from this one on. */
    public int[] textLengths(int first) {
        int[] lengths = new int[size() - first];
        for (int column = 0; column < columns.length; column++) {
            if (columns[column].values instanceof BytesVector text) {
                int[] offsets = text.offsets();
                int[] ids = table instanceof TupleKeys tuples ? tuples.columnIds(column) : null;
                for (int i = 0; i < lengths.length; i++) {
                    int id = ids == null ? first + i : ids[first + i];
                    lengths[i] += offsets[id + 1] - offsets[id];
                }
            }
        }
        return lengths;
    }

    /** The length of the text that it holds, in which a value counts once however many keys have it. */
    public long textBytes() {
        long bytes = 0;
        for (KeyColumn column : columns) {
            bytes += column.values.textBytes(0, column.values.size());
        }
        return bytes;
    }

    /** The keys of the groups {@code groups[from]} up to {@code groups[to]}, as new vectors. */
    public List<Vector> keys(int[] groups, int from, int to) {
        List<Vector> keys = new ArrayList<>();
        for (int column = 0; column < columns.length; column++) {
            int[] ids = table instanceof TupleKeys tuples
                    ? tuples.columnIds(column, groups, from, to)
                    : Arrays.copyOfRange(groups, from, to);
            keys.add(columns[column].values(ids, to - from));
        }
        return keys;
    }

    /** Forgets the groups. It keeps arrays, and the values of several key columns, for next time in about this many bytes. */
    public void clear(long keptBytes) {
        if (columns.length == 1) {
            columns[0] =
                    columns[0].bytes() <= keptBytes ? columns[0].successor(types.get(0)) : KeyColumn.of(types.get(0));
            table = columns[0];
            return;
        }
        // Few values are soon learnt again, and then times that are past do not pile up.
        int few = size() / FEW_VALUES_DIVISOR;
        forgetValues(column -> column.size() < few || column.bytes() > keptBytes / 4);
        Arrays.setAll(columns, at -> columns[at].mayRepeatKeys() ? columns[at].successor(types.get(at)) : columns[at]);
        if (bytes() > keptBytes) {
            table = new TupleKeys(columns);
        } else {
            table.clear();
        }
        if (bytes() > keptBytes) {
            forgetValues(column -> true);
        }
    }

    private void forgetValues(Predicate<KeyColumn> wanted) {
        for (int column = 0; column < columns.length; column++) {
            if (wanted.test(columns[column])) {
                columns[column] = KeyColumn.of(types.get(column));
            }
        }
    }

    public long bytes() {
        long bytes = columns.length == 1 ? 0 : table.bytes();
        for (KeyColumn column : columns) {
            bytes += column.bytes();
        }
        return bytes;
    }
}
