package dev.batchagg.io.input;

import java.io.Serializable;
import java.util.List;

/**
 * Where the input's columns are in the files that have one list of columns and one list of folder keys.
 *
 * @param own the files' columns
 * @param positions for each column of the input, its place among the files' columns and then their folder keys, or
 *     {@link #MISSING}. Columns past its end are missing too.
 */
@SuppressWarnings("ArrayRecordComponent") // Layouts are compared by identity, and an array keeps wide ones small.
record Layout(List<SourceColumn> own, int[] positions) implements Serializable {
    static final int MISSING = -1;

    int position(int column) {
        return column < positions.length ? positions[column] : MISSING;
    }

    boolean isOwn(int position) {
        return position != MISSING && position < own.size();
    }
}
