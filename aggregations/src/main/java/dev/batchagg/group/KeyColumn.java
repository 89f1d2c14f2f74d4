package dev.batchagg.group;

import dev.batchagg.column.ColumnType;
import dev.batchagg.column.Vector;

/** The different values of one key column, by id. Null is a value like any other. */
abstract sealed class KeyColumn extends IdTable permits NumberKeys, BytesKeys {
    final Vector values;
    private int nullId = -1;

    KeyColumn(ColumnType type) {
        values = Vector.of(type);
    }

    static KeyColumn of(ColumnType type) {
        return type.isBytes() ? new BytesKeys(type) : new NumberKeys(type);
    }

    /** Writes each row's id. */
    final void assign(Vector keys, int rows, int[] ids) {
        makeRoom();
        lookUp(keys, rows, ids);
    }

    abstract void lookUp(Vector keys, int rows, int[] ids);

    /** Writes an id for each row, which may be a new one for a value that has one already. */
    abstract void append(Vector keys, int rows, int[] ids);

    /** The values of the first {@code count} of these ids. */
    Vector values(int[] ids, int count) {
        Vector result = values.emptyCopy();
        result.appendRows(values, ids, 0, count);
        return result;
    }

    /** Whether two ids stand for one value, as they may after {@link #append}. */
    final boolean isSame(int id, int other) {
        return id == other
                || (hash(id) == hash(other)
                        && !values.isNull(id)
                        && !values.isNull(other)
                        && values.compare(id, values, other) == 0);
    }

    /** An empty table with room for as much as this one has, and with its arrays. */
    KeyColumn successor(ColumnType type) {
        KeyColumn next = of(type);
        next.succeed(this);
        // The values may live on as a result's dictionary.
        next.values.reserve(size() + size() / 8);
        return next;
    }

    /** Gives null cells their id, whatever their values led to. */
    final void markNulls(Vector keys, int from, int to, int[] ids) {
        for (int row = from; keys.mayHaveNulls() && row < to; row++) {
            if (keys.isNull(row)) {
                ids[row] = nullId();
            }
        }
    }

    final int nullId() {
        if (nullId < 0) {
            nullId = newId(Hashes.OF_NULL);
            values.appendNull();
        }
        return nullId;
    }

    @Override
    long bytes() {
        return super.bytes() + values.bytes();
    }
}
