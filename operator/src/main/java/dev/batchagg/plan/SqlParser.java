package dev.batchagg.plan;

import dev.batchagg.error.InvalidJobException;
import dev.batchagg.plan.Term.Kind;
import java.math.BigDecimal;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import net.sf.jsqlparser.expression.AnalyticExpression;
import net.sf.jsqlparser.expression.BinaryExpression;
import net.sf.jsqlparser.expression.Expression;
import net.sf.jsqlparser.expression.Function;
import net.sf.jsqlparser.expression.NotExpression;
import net.sf.jsqlparser.expression.SignedExpression;
import net.sf.jsqlparser.expression.StringValue;
import net.sf.jsqlparser.expression.operators.arithmetic.Concat;
import net.sf.jsqlparser.expression.operators.conditional.AndExpression;
import net.sf.jsqlparser.expression.operators.conditional.OrExpression;
import net.sf.jsqlparser.expression.operators.relational.Between;
import net.sf.jsqlparser.expression.operators.relational.ComparisonOperator;
import net.sf.jsqlparser.expression.operators.relational.ExpressionList;
import net.sf.jsqlparser.expression.operators.relational.InExpression;
import net.sf.jsqlparser.expression.operators.relational.IsBooleanExpression;
import net.sf.jsqlparser.expression.operators.relational.IsNullExpression;
import net.sf.jsqlparser.expression.operators.relational.LikeExpression;
import net.sf.jsqlparser.parser.CCJSqlParser;
import net.sf.jsqlparser.parser.ParseException;
import net.sf.jsqlparser.parser.StringProvider;
import net.sf.jsqlparser.parser.Token;
import net.sf.jsqlparser.schema.Column;
import net.sf.jsqlparser.statement.select.AllColumns;
import org.jspecify.annotations.Nullable;

/** Parses expressions into terms. Only this class uses JSqlParser, so a job with no expression never loads it. */
final class SqlParser {
    /** Binding and evaluating recurse over terms, so the stack bounds their depth. */
    private static final int MAX_DEPTH = 256;

    private final Tokens tokens;
    private int depth;

    private SqlParser(Tokens tokens) {
        this.tokens = tokens;
    }

    static Term parse(Tokens tokens) {
        // The library's own entry points start a thread, and its "complex" mode takes exponential time on brackets.
        CCJSqlParser parser = new CCJSqlParser(new StringProvider(tokens.sql())).withAllowComplexParsing(false);
        try {
            Expression expression = parser.Expression();
            Token next = parser.getNextToken();
            if (next.kind != CCJSqlParser.EOF) {
                throw unexpected(tokens, next);
            }
            return new SqlParser(tokens).term(expression);
        } catch (ParseException e) {
            throw unexpected(tokens, e.currentToken == null ? parser.getToken(1) : e.currentToken.next);
        }
    }

    private static InvalidJobException unexpected(Tokens tokens, Token token) {
        return tokens.unexpected(token.kind == CCJSqlParser.EOF ? tokens.size() : token.beginLine - 1);
    }

    private Term term(Expression expression) {
        if (++depth > MAX_DEPTH) {
            throw place(expression).invalid("it has more than " + MAX_DEPTH + " levels of operators.");
        }
        Term term = value(expression).orElseGet(() -> condition(expression));
        depth--;
        return term;
    }

    private Optional<Term> value(Expression expression) {
        if (expression instanceof Column column) {
            return Optional.of(tokens.term(column.getColumnName(), place(column)));
        }
        if (expression instanceof StringValue literal) {
            return Optional.of(tokens.term(literal.getValue(), place(literal)));
        }
        if (expression instanceof AllColumns) {
            return Optional.of(new Term(Kind.STAR, "*", List.of(), place(expression)));
        }
        if (expression instanceof ExpressionList<?> bracketed && bracketed.size() == 1) {
            return Optional.of(term(bracketed.get(0)));
        }
        if (expression instanceof SignedExpression signed) {
            Term operand = term(signed.getExpression());
            return Optional.of(signed.getSign() == '-' ? negated(operand, place(signed)) : operand);
        }
        if (expression instanceof Function call) {
            ExpressionList<?> given = call.getParameters();
            Term plain = call(
                    tokens.term(call.getName(), place(call)),
                    given == null ? null : given.size() == 1 ? given.get(0) : given);
            return Optional.of(call.isDistinct() ? distinct(plain) : plain);
        }
        if (expression instanceof AnalyticExpression filtered && filtered.getFilterExpression() != null) {
            return Optional.of(filtered(filtered));
        }
        return Optional.empty();
    }

    private static Term negated(Term operand, Place place) {
        if (operand.kind() == Kind.NUMBER) {
            return new Term(Kind.NUMBER, new BigDecimal(operand.text()).negate().toString(), List.of(), place);
        }
        return new Term(Kind.ARITHMETIC, "-", List.of(new Term(Kind.NUMBER, "0", List.of(), place), operand), place);
    }

    private Term call(Term name, @Nullable Expression joined) {
        List<Expression> arguments = joined == null ? List.of() : chain(joined, Concat.class);
        return new Term(Kind.CALL, name.text().toLowerCase(Locale.ROOT), terms(arguments), name.place());
    }

    private static Term distinct(Term call) {
        if (!call.text().equals("count")) {
            throw call.invalid("only count takes DISTINCT.");
        }
        return new Term(Kind.CALL, "distinct", call.operands(), call.place());
    }

    private Term filtered(AnalyticExpression filtered) {
        Term call = call(tokens.term(filtered.getName(), place(filtered)), filtered.getExpression());
        List<Term> operands =
                List.of(filtered.isDistinct() ? distinct(call) : call, term(filtered.getFilterExpression()));
        return new Term(Kind.FILTERED, "", operands, call.place());
    }

    private Term condition(Expression expression) {
        if (expression instanceof AndExpression) {
            return node(Kind.AND, "and", chain(expression, AndExpression.class));
        }
        if (expression instanceof OrExpression) {
            return node(Kind.OR, "or", chain(expression, OrExpression.class));
        }
        if (expression instanceof NotExpression not) {
            return node(Kind.NOT, "", List.of(not.getExpression()));
        }
        if (expression instanceof IsNullExpression test) {
            Term isNull = node(Kind.IS_NULL, "", List.of(test.getLeftExpression()));
            return test.isNot() ? not(isNull) : isNull;
        }
        if (expression instanceof IsBooleanExpression test) {
            Term holds = holds(test);
            return test.isNot() ? not(holds) : holds;
        }
        if (expression instanceof Between test) {
            Term between = node(
                    Kind.BETWEEN,
                    "",
                    List.of(
                            test.getLeftExpression(),
                            test.getBetweenExpressionStart(),
                            test.getBetweenExpressionEnd()));
            return test.isNot() ? not(between) : between;
        }
        if (expression instanceof InExpression test
                && test.getRightExpression() instanceof ExpressionList<?> members
                && !members.isEmpty()) {
            Term in = node(
                    Kind.IN,
                    "",
                    Stream.<Expression>concat(Stream.of(test.getLeftExpression()), members.stream())
                            .toList());
            return test.isNot() ? not(in) : in;
        }
        if (expression instanceof LikeExpression test) {
            Term like = node(
                    Kind.LIKE,
                    "",
                    Stream.of(test.getLeftExpression(), test.getRightExpression(), test.getEscape())
                            .filter(Objects::nonNull)
                            .toList());
            return test.isNot() ? not(like) : like;
        }
        if (expression instanceof BinaryExpression binary && !(binary instanceof Concat)) {
            return node(
                    binary instanceof ComparisonOperator ? Kind.COMPARISON : Kind.ARITHMETIC,
                    binary.getStringExpression().replace("!=", "<>"),
                    List.of(binary.getLeftExpression(), binary.getRightExpression()));
        }
        throw place(expression).invalid("expected one value or condition here.");
    }

    /** {@code x IS TRUE} is never unknown. */
    private Term holds(IsBooleanExpression test) {
        Term operand = term(test.getLeftExpression());
        if (operand.kind() != Kind.COLUMN) {
            throw operand.invalid("IS TRUE and IS FALSE follow a column.");
        }
        Term present = not(new Term(Kind.IS_NULL, "", List.of(operand), operand.place()));
        return new Term(Kind.AND, "and", List.of(present, test.isTrue() ? operand : not(operand)), operand.place());
    }

    /** The operands of a chain of one operator, side by side, so that a long chain is not deep. */
    private static List<Expression> chain(Expression last, Class<? extends BinaryExpression> operator) {
        Deque<Expression> operands = new ArrayDeque<>();
        Expression rest = last;
        while (operator.isInstance(rest)) {
            operands.addFirst(((BinaryExpression) rest).getRightExpression());
            rest = ((BinaryExpression) rest).getLeftExpression();
        }
        operands.addFirst(rest);
        return List.copyOf(operands);
    }

    private static Term not(Term operand) {
        return new Term(Kind.NOT, "", List.of(operand), operand.place());
    }

    private Term node(Kind kind, String text, Collection<? extends Expression> operands) {
        List<Term> terms = terms(operands);
        return new Term(kind, text, terms, terms.get(0).place());
    }

    private List<Term> terms(Collection<? extends Expression> expressions) {
        List<Term> terms = new ArrayList<>();
        for (Expression expression : expressions) {
            terms.add(term(expression));
        }
        return terms;
    }

    private Place place(Expression expression) {
        return tokens.place(
                expression.getASTNode() == null ? 0 : expression.getASTNode().jjtGetFirstToken().beginLine - 1);
    }
}
