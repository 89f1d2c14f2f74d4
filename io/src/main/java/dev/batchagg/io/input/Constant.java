package dev.batchagg.io.input;

import dev.batchagg.column.BytesVector;
import dev.batchagg.column.ColumnType;
import dev.batchagg.column.Vector;
import dev.batchagg.io.text.CellParser;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** A column with one value in a whole file: a folder's, or null for a column that the file lacks. For one thread. */
final class Constant {
    private final Vector value;
    private final Vector cells;
    private final boolean fits;

    Constant(@Nullable String text, ColumnType type, ReadOptions.Values values) {
        value = Vector.of(type);
        cells = Vector.of(type);
        if (text == null) {
            value.appendNull();
        }
        fits = text == null || new CellParser(values, type).append(text, value);
    }

    boolean fits() {
        return fits;
    }

    /** The value, this many times. */
    Vector repeat(int rows) {
        if (cells.size() != rows) {
            cells.clear();
            if (cells instanceof BytesVector text && !value.isNull(0)) {
                Arrays.fill(text.resetToDictionary((BytesVector) value, rows), 0);
            } else {
                for (int row = 0; row < rows; row++) {
                    cells.append(value, 0);
                }
            }
        }
        return cells;
    }

    long bytes() {
        return cells.bytes();
    }
}
