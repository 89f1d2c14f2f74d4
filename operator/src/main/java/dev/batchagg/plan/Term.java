package dev.batchagg.plan;

import dev.batchagg.error.InvalidJobException;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/**
 * A node of a parsed expression.
 *
 * @param text a name, a literal's value or an operator's symbol
 * @param place where the user wrote it
 */
record Term(Kind kind, String text, List<Term> operands, Place place) {
    enum Kind {
        COLUMN,
        NUMBER,
        TEXT,
        /** Text after the word DATE or TIMESTAMP. */
        TIME,
        BOOLEAN,
        NULL,
        STAR,
        AND,
        OR,
        NOT,
        COMPARISON,
        /** The value, then both ends. */
        BETWEEN,
        /** The value, then the members. */
        IN,
        /** The value, the pattern and any escape. */
        LIKE,
        IS_NULL,
        ARITHMETIC,
        CALL,
        /** A call, then its condition. */
        FILTERED
    }

    Term operand(int index) {
        return operands.get(index);
    }

    InvalidJobException invalid(String reason) {
        return place.invalid(reason);
    }

    /** This term and all below it that are of a kind, from left to right. */
    List<Term> find(Kind wanted) {
        List<Term> found = new ArrayList<>();
        collect(wanted, found);
        return found;
    }

    private void collect(Kind wanted, List<Term> found) {
        if (kind == wanted) {
            found.add(this);
        }
        operands.forEach(operand -> operand.collect(wanted, found));
    }

    /** SQL that is the same however the user spaced, bracketed and spelled it, given each column's own name. */
    String canonical(Function<Term, String> names) {
        List<String> parts =
                operands.stream().map(operand -> operand.canonical(names)).toList();
        return switch (kind) {
            case COLUMN -> "`" + names.apply(this).replace("`", "``") + "`";
            case NUMBER -> new BigDecimal(text).stripTrailingZeros().toPlainString();
            case TEXT -> "'" + text.replace("'", "''") + "'";
            case TIME -> "timestamp '" + text.replace("'", "''") + "'";
            case BOOLEAN, NULL, STAR -> text;
            case AND, OR, COMPARISON, ARITHMETIC -> "(" + String.join(" " + text + " ", parts) + ")";
            case NOT -> "(not " + parts.get(0) + ")";
            case BETWEEN -> "(" + parts.get(0) + " between " + parts.get(1) + " and " + parts.get(2) + ")";
            case IN -> "(" + parts.get(0) + " in (" + String.join(", ", parts.subList(1, parts.size())) + "))";
            case LIKE -> "(" + parts.get(0) + " like " + String.join(" escape ", parts.subList(1, parts.size())) + ")";
            case IS_NULL -> "(" + parts.get(0) + " is null)";
            case CALL -> text + "(" + String.join(", ", parts) + ")";
            case FILTERED -> parts.get(0) + " filter (where " + parts.get(1) + ")";
        };
    }
}
