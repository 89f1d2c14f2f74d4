package dev.batchagg.io.input;

import java.io.Serializable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An opened file of the input.
 *
 * @param folderValues in the order of the layout's folder keys
 */
record Source(TableFile table, Layout layout, List<@Nullable String> folderValues) implements Serializable {
    /** The value of a position in the layout that is not one of the file's own columns. */
    @Nullable
    String constant(int position) {
        return position == Layout.MISSING
                ? null
                : folderValues.get(position - layout.own().size());
    }
}
