package dev.batchagg.io.input;

import dev.batchagg.column.ColumnType;
import dev.batchagg.column.ColumnType.Kind;
import dev.batchagg.io.input.SourceColumn.Typing;
import org.jspecify.annotations.Nullable;

/** Finds one type for a column that two files store differently, so that no value is rounded. */
final class Widening {
    private Widening() {}

    /** The column that holds both, under the first one's name, or null if there is none. */
    static @Nullable SourceColumn common(SourceColumn left, SourceColumn right) {
        if (left.typing() == Typing.TYPED && right.typing() == Typing.TYPED) {
            ColumnType type = common(left.type(), right.type());
            if (type != null) {
                return new SourceColumn(left.name(), type, Typing.TYPED);
            }
            // Only text holds both a bigint and a double in full.
            return left.type().isNumeric() && right.type().isNumeric() ? untyped(left.name()) : null;
        }
        ColumnType typed = left.typing() == Typing.TYPED ? left.type() : right.type();
        // One file's int must not make another file's 2.5 dirty.
        return typed.isNumeric() || typed.isBytes()
                ? untyped(left.name())
                : new SourceColumn(left.name(), typed, Typing.TYPED);
    }

    static SourceColumn untyped(String name) {
        return new SourceColumn(name, ColumnType.STRING, Typing.UNTYPED);
    }

    static @Nullable ColumnType common(ColumnType left, ColumnType right) {
        if (holds(left, right)) {
            return left;
        }
        if (holds(right, left)) {
            return right;
        }
        if (left.isList() && right.isList()) {
            ColumnType element = common(left.scalar(), right.scalar());
            return element == null ? null : ColumnType.listOf(element);
        }
        if (isExact(left) && isExact(right)) {
            int scale = Math.max(left.scale(), right.scale());
            int precision = Math.max(wholeDigits(left), wholeDigits(right)) + scale;
            // Types of 38 digits seldom use them all. A value that does then counts as dirty.
            int most = Math.max(ColumnType.MAX_PRECISION, Math.max(left.precision(), right.precision()));
            return ColumnType.decimal(Math.min(precision, most), scale);
        }
        return fitsDouble(left) && fitsDouble(right) ? ColumnType.DOUBLE : null;
    }

    /** Whether a vector of the narrow type is, as it stands, one of the wide type. */
    static boolean holds(ColumnType wide, ColumnType narrow) {
        return wide.equals(narrow)
                || switch (wide.kind()) {
                    case SMALLINT, INT, BIGINT -> narrow.isInteger() && wholeDigits(narrow) <= wholeDigits(wide);
                    case DECIMAL ->
                        isExact(narrow) && narrow.scale() == wide.scale() && wholeDigits(narrow) <= wholeDigits(wide);
                    case NUMBER -> isExact(narrow);
                    case DOUBLE -> narrow.isFloating();
                    case BINARY -> narrow.isBytes();
                    case TIMESTAMP, TIMESTAMP_NTZ, TIME ->
                        narrow.kind() == wide.kind() && narrow.scale() <= wide.scale();
                    case LIST -> narrow.isList() && holds(wide.scalar(), narrow.scalar());
                    default -> false;
                };
    }

    private static boolean isExact(ColumnType type) {
        return type.isInteger() || type.kind() == Kind.DECIMAL;
    }

    private static boolean fitsDouble(ColumnType type) {
        return type.isFloating() || (type.isInteger() && type.kind() != Kind.BIGINT);
    }

    private static int wholeDigits(ColumnType type) {
        return switch (type.kind()) {
            case TINYINT -> 3;
            case SMALLINT -> 5;
            case INT -> 10;
            case BIGINT -> 19;
            default -> type.precision() - type.scale();
        };
    }
}
