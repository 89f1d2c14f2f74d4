package dev.batchagg.io.input;

import dev.batchagg.column.ColumnType;
import java.io.Serializable;

/**
 * A column of the input.
 *
 * @param type {@code string} for untyped text
 */
public record SourceColumn(String name, ColumnType type, Typing typing) implements Serializable {
    /** Where the type comes from. */
    public enum Typing {
        /** Delimited text or a folder's name, which can be read as any type. */
        UNTYPED,
        /** The file's schema or {@code --types}. */
        TYPED,
        /** A map, a list of records or the like. Only a job that uses it fails. */
        UNSUPPORTED
    }
}
