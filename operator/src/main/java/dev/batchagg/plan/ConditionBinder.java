package dev.batchagg.plan;

import dev.batchagg.column.ColumnType;
import dev.batchagg.condition.CellTest;
import dev.batchagg.condition.Comparison;
import dev.batchagg.condition.Condition;
import dev.batchagg.condition.Truth;
import dev.batchagg.plan.Term.Kind;
import dev.batchagg.time.Instants;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Turns a parsed condition into one over the columns of a batch. */
record ConditionBinder(Operands operands, Query query) {
    private static final Condition UNKNOWN = new Condition.Constant(Truth.UNKNOWN);
    private static final Condition ALWAYS = new Condition.Constant(Truth.TRUE);
    private static final Condition NEVER = new Condition.Constant(Truth.FALSE);

    Condition bind(Term term) {
        return switch (term.kind()) {
            case AND ->
                new Condition.And(term.operands().stream().map(this::bind).toList());
            case OR -> new Condition.Or(term.operands().stream().map(this::bind).toList());
            case NOT -> new Condition.Not(bind(term.operand(0)));
            case COMPARISON -> compare(term.operand(0), comparison(term), term.operand(1));
            case BETWEEN -> between(term.operand(0), term.operand(1), term.operand(2));
            case IN ->
                in(term.operand(0), term.operands().subList(1, term.operands().size()));
            case LIKE -> like(term);
            case IS_NULL -> new Condition.IsNull(read(column(term.operand(0))).column());
            case BOOLEAN -> term.text().equals("true") ? ALWAYS : NEVER;
            case NULL -> UNKNOWN;
            case COLUMN -> flag(term);
            default -> throw term.invalid("expected a condition here, such as a comparison.");
        };
    }

    private static Comparison comparison(Term term) {
        return Stream.of(Comparison.values())
                .filter(comparison -> comparison.symbol().equals(term.text()))
                .findFirst()
                .orElseThrow(() -> term.invalid(term.text() + " is not a comparison."));
    }

    private Condition flag(Term name) {
        int column = column(name);
        if (!operands.isUntyped(column) && !operands.type(column).equals(ColumnType.BOOLEAN)) {
            throw name.invalid("\"" + name.text() + "\" is not true or false by itself. Compare it with something.");
        }
        return match(name, ColumnType.BOOLEAN, CellTest.of(Comparison.EQUAL, BigDecimal.ONE));
    }

    private Condition compare(Term left, Comparison comparison, Term right) {
        if (isLiteral(left)) {
            return isLiteral(right)
                    ? compareLiterals(left, comparison, right)
                    : compare(right, comparison.mirrored(), left);
        }
        if (right.kind() == Kind.NULL) {
            return read(column(left)).type().isList() ? NEVER : UNKNOWN;
        }
        if (!isLiteral(right)) {
            return compareColumns(left, comparison, right);
        }
        Literal literal = literal(left, comparison, right);
        return match(left, literal.type(), literal.test(comparison));
    }

    /** Generated filters often start with {@code 1 = 1}. */
    private static Condition compareLiterals(Term left, Comparison comparison, Term right) {
        if (left.kind() == Kind.NULL || right.kind() == Kind.NULL) {
            return UNKNOWN;
        }
        if (left.kind() != right.kind() || (left.kind() != Kind.NUMBER && comparison.orders())) {
            throw left.invalid("this compares no column. Put a column's name in backticks, not in single quotes.");
        }
        int order = left.kind() == Kind.NUMBER
                ? new BigDecimal(left.text()).compareTo(new BigDecimal(right.text()))
                : left.text().compareTo(right.text());
        return comparison.holds(order) ? ALWAYS : NEVER;
    }

    private Condition compareColumns(Term leftName, Comparison comparison, Term rightName) {
        int left = column(leftName);
        int right = column(rightName);
        ColumnType leftType = typeAgainst(left, right, comparison);
        ColumnType rightType = typeAgainst(right, left, comparison);
        boolean alike = leftType.kind() == rightType.kind()
                || (leftType.isNumeric() && rightType.isNumeric())
                || (leftType.isBytes() && rightType.isBytes())
                || (Instants.isTime(leftType) && Instants.isTime(rightType));
        if (!alike) {
            throw leftName.invalid("\"" + leftName.text() + "\" is " + leftType + " and \"" + rightName.text()
                    + "\" is " + rightType + ", which cannot be compared.");
        }
        return new Condition.Compare(
                operands.read(left, leftType),
                comparison,
                operands.read(right, rightType),
                query.job().time().zone());
    }

    /** Undeclared text takes after the column that it is compared with. */
    private ColumnType typeAgainst(int column, int other, Comparison comparison) {
        ColumnType own = operands.type(column);
        ColumnType theirs = operands.type(other);
        if (!operands.isUntyped(column) || (operands.isUntyped(other) && !own.isBytes())) {
            return own;
        }
        if (theirs.isNumeric() || (theirs.isBytes() && operands.isUntyped(other) && comparison.orders())) {
            return theirs.isFloating() ? theirs : ColumnType.NUMBER;
        }
        return Instants.isTime(theirs) ? ColumnType.TIMESTAMP : theirs;
    }

    /** On a list, one and the same element must lie between the ends. */
    private Condition between(Term value, Term low, Term high) {
        if (!isLiteral(value) && isValue(low) && isValue(high)) {
            Literal from = literal(value, Comparison.GREATER_OR_EQUAL, low);
            Literal to = literal(value, Comparison.LESS_OR_EQUAL, high);
            ColumnType type = from.type().isBytes() ? to.type() : from.type();
            return match(value, type, Literal.as(type, low, query).upTo(Literal.as(type, high, query)));
        }
        return new Condition.And(List.of(
                compare(value, Comparison.GREATER_OR_EQUAL, low), compare(value, Comparison.LESS_OR_EQUAL, high)));
    }

    private Condition in(Term value, List<Term> members) {
        List<Condition> choices = new ArrayList<>();
        Map<ColumnType, List<Literal>> byType = new LinkedHashMap<>();
        for (Term member : members) {
            if (!isLiteral(value) && isValue(member)) {
                Literal literal = literal(value, Comparison.EQUAL, member);
                byType.computeIfAbsent(literal.type(), type -> new ArrayList<>())
                        .add(literal);
            } else {
                choices.add(compare(value, Comparison.EQUAL, member));
            }
        }
        byType.forEach((type, literals) -> choices.add(match(value, type, Literal.anyOf(literals))));
        return choices.size() == 1 ? choices.get(0) : new Condition.Or(choices);
    }

    private Condition like(Term like) {
        Term name = like.operand(0);
        int column = column(name);
        ColumnType type = operands.isUntyped(column) ? ColumnType.STRING : operands.type(column);
        if (!type.isBytes()) {
            throw name.invalid("LIKE needs text, and \"" + name.text() + "\" is " + type + ".");
        }
        Term pattern = like.operand(1);
        if (pattern.kind() != Kind.TEXT) {
            throw pattern.invalid("a pattern is text in single quotes, as in 'a%'.");
        }
        Term escape = like.operands().size() > 2 ? like.operand(2) : null;
        if (escape != null && (escape.kind() != Kind.TEXT || escape.text().length() != 1)) {
            throw escape.invalid("an escape is one character in single quotes.");
        }
        Character escaping = escape == null ? null : escape.text().charAt(0);
        List<Condition> spellings = Literal.spellings(pattern.text())
                .map(text -> match(name, type, new CellTest.Like(text, escaping)))
                .toList();
        return spellings.size() == 1 ? spellings.get(0) : new Condition.Or(spellings);
    }

    private Literal literal(Term name, Comparison comparison, Term value) {
        return Literal.of(value, operands, column(name), comparison, query);
    }

    private Condition match(Term name, ColumnType type, CellTest test) {
        int column = column(name);
        if (!operands.isUntyped(column) && !type.equals(operands.type(column))) {
            return name.place().blame(() -> operands.matchAsNumber(column, test));
        }
        return new Condition.Match(operands.read(column, type).column(), test);
    }

    private Condition.Operand read(int column) {
        return operands.read(column, operands.type(column));
    }

    private int column(Term term) {
        return switch (term.kind()) {
            case COLUMN -> term.place().blame(() -> operands.find(term.text()));
            case ARITHMETIC, CALL, FILTERED ->
                throw term.invalid(
                        "a condition compares columns and values, and computes nothing."
                                + " For a condition on a computed result, name it with --aggregate and use that name in --having.");
            default -> throw term.invalid("expected a column here.");
        };
    }

    private static boolean isLiteral(Term term) {
        return isValue(term) || term.kind() == Kind.NULL;
    }

    private static boolean isValue(Term term) {
        return switch (term.kind()) {
            case NUMBER, TEXT, TIME, BOOLEAN -> true;
            default -> false;
        };
    }
}
