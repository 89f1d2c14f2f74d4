package dev.batchagg.plan;

import dev.batchagg.aggregate.AggregateFunction;
import dev.batchagg.aggregate.Call;
import dev.batchagg.aggregate.Formula;
import dev.batchagg.aggregate.Functions;
import dev.batchagg.aggregate.Measure;
import dev.batchagg.column.ColumnType;
import dev.batchagg.column.Field;
import dev.batchagg.condition.Condition;
import dev.batchagg.error.InvalidJobException;
import dev.batchagg.io.input.ColumnNames;
import dev.batchagg.job.AggregationOptions;
import dev.batchagg.plan.Term.Kind;
import dev.batchagg.rows.RowRules;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Binds aggregations to columns. Those that read the same cells share an input, and equal ones share a measure. */
final class Measures {
    private static final String COUNT = "count";

    /** These pick one of a column's values, so they make sense for the time column too. */
    private static final Set<String> PICKERS = Set.of("max", "min", "first", "last");

    private final Query query;
    private final Readings readings;
    private final RowFilter rowFilter;
    private final Map<Definitions.Input, Integer> inputs = new LinkedHashMap<>();
    private final List<RowRules.Feed> feeds = new ArrayList<>();
    private final Map<Use, Integer> positions = new HashMap<>();
    private final List<Measure> measures = new ArrayList<>();
    private final List<String> descriptions = new ArrayList<>();

    private record Use(String function, int input, List<BigDecimal> arguments) {}

    Measures(Query query, Readings readings, RowFilter rowFilter) {
        this.query = query;
        this.readings = readings;
        this.rowFilter = rowFilter;
    }

    /** The function that a name means in this job. */
    AggregateFunction function(String name) {
        String meant = name.equals("median") && query.job().aggregations().approximateMedian() ? "approx_median" : name;
        return Functions.find(meant).orElseThrow(() -> {
            ColumnNames known = new ColumnNames(List.copyOf(Functions.names()));
            return new InvalidJobException("Cannot find an aggregation called \"" + name + "\". "
                    + known.closest(name)
                            .map(closest -> "Did you mean \"" + closest + "\"?")
                            .orElse("There are " + String.join(", ", known.names()) + "."));
        });
    }

    /** Notes the columns that an expression does arithmetic on, or compares with numbers. */
    void survey(Term expression) {
        for (Term call : expression.find(Kind.CALL)) {
            boolean readsNumbers =
                    call.place().blame(() -> function(call.text())).readsNumbers();
            if (readsNumbers && !call.operands().isEmpty() && call.operand(0).kind() == Kind.COLUMN) {
                readings.useAsNumber(column(call.operand(0)));
            }
        }
        expression.find(Kind.FILTERED).forEach(call -> condition(call.operand(1)));
    }

    /** The column of a flag such as {@code --sum}. */
    Formula bind(AggregateFunction function, ColumnLists.Chosen column) {
        return measure(function, column, List.of(), null);
    }

    /** The column of an {@code --aggregate}. */
    Formula bind(Term term) {
        return switch (term.kind()) {
            case NUMBER -> new Formula.Constant(new BigDecimal(term.text()));
            case ARITHMETIC ->
                new Formula.Arithmetic(operator(term), operand(term.operand(0)), operand(term.operand(1)));
            case CALL -> call(term, null);
            case FILTERED -> call(term.operand(0), term.operand(1));
            case COLUMN ->
                throw term.invalid("a column can only be inside an aggregation, as in sum(" + term.text() + ").");
            default -> throw term.invalid("expected an aggregation, a number or arithmetic over them.");
        };
    }

    private static Formula.Operator operator(Term term) {
        return switch (term.text()) {
            case "+" -> Formula.Operator.ADD;
            case "-" -> Formula.Operator.SUBTRACT;
            case "*" -> Formula.Operator.MULTIPLY;
            case "/" -> Formula.Operator.DIVIDE;
            default -> throw term.invalid(term.text() + " is not arithmetic.");
        };
    }

    private Formula operand(Term term) {
        Formula formula = bind(term);
        ColumnType type = formula.type(measures);
        if (!type.isNumeric()) {
            throw term.invalid("arithmetic needs numbers, and this is " + type + ".");
        }
        return formula;
    }

    private Formula call(Term call, @Nullable Term filter) {
        Term first = call.operands().isEmpty() ? call : call.operand(0);
        if (call.text().equals(COUNT)
                && call.operands().size() == 1
                && (first.kind() == Kind.STAR || first.kind() == Kind.NUMBER)) {
            if (filter == null) {
                return new Formula.GroupSize();
            }
            Field rows = new Field(Definitions.EVERY_ROW, ColumnType.BOOLEAN);
            return measure(function(COUNT), rows, input(rows, RowRules.EVERY_ROW, filter), List.of(), filter);
        }
        if (first.kind() != Kind.COLUMN) {
            throw first.invalid(call.text() + " takes one column's name first"
                    + (first.kind() == Kind.NUMBER
                            ? ". A name that is a number goes in backticks."
                            : ", and computes nothing on its rows."));
        }
        List<BigDecimal> arguments = new ArrayList<>();
        for (Term argument : call.operands().subList(1, call.operands().size())) {
            if (argument.kind() != Kind.NUMBER) {
                throw argument.invalid("only numbers can follow the column.");
            }
            arguments.add(new BigDecimal(argument.text()));
        }
        ColumnLists.Chosen column = new ColumnLists.Chosen(column(first), first.text());
        return call.place().blame(() -> measure(function(call.text()), column, arguments, filter));
    }

    private Formula measure(
            AggregateFunction function, ColumnLists.Chosen chosen, List<BigDecimal> arguments, @Nullable Term filter) {
        int column = chosen.column();
        Condition.Operand cells = readings.read(column, type(function, column));
        int input = input(new Field(readings.name(column), cells.type()), cells.column(), filter);
        return measure(function, new Field(chosen.name(), cells.type()), input, arguments, filter);
    }

    private ColumnType type(AggregateFunction function, int column) {
        if (!readings.isUntyped(column)) {
            return readings.ownType(column);
        }
        if (readings.isTime(column)
                && PICKERS.contains(function.name())
                && !query.times().areNumbers()) {
            return ColumnType.TIMESTAMP;
        }
        return function.readsNumbers() || readings.isNumber(column) ? ColumnType.NUMBER : ColumnType.STRING;
    }

    private Formula measure(
            AggregateFunction function, Field column, int input, List<BigDecimal> arguments, @Nullable Term filter) {
        Use use = new Use(
                function.name(),
                input,
                arguments.stream().map(BigDecimal::stripTrailingZeros).toList());
        if (!positions.containsKey(use)) {
            AggregationOptions options = query.job().aggregations();
            Call call = new Call(function.name(), column, arguments, options.estimator(), options.medianMethod());
            if (column.type().isList()) {
                throw call.invalid("it is a list. A list can be a key, or be tested in a condition.");
            }
            positions.put(use, measures.size());
            measures.add(new Measure(
                    function.bind(call), function.readsTime() ? List.of(input, time(call)) : List.of(input)));
            descriptions.add(function.name() + "(" + column.name()
                    + use.arguments.stream()
                            .map(argument -> ", " + argument.toPlainString())
                            .collect(Collectors.joining())
                    + (filter == null ? ")" : ") filter (where " + readings.canonical(filter) + ")"));
        }
        return new Formula.Measured(positions.get(use));
    }

    private int time(Call call) {
        ColumnLists.Chosen time = rowFilter.time();
        if (time == null) {
            throw call.invalid("it needs --time-column.");
        }
        return input(new Field(readings.name(time.column()), rowFilter.instantType()), RowRules.TIME, null);
    }

    private int input(Field column, int position, @Nullable Term filter) {
        Condition condition = filter == null ? null : condition(filter);
        Definitions.Input input = new Definitions.Input(
                column.name(),
                column.type(),
                filter == null ? null : readings.canonical(filter),
                condition == null
                        ? Meanings.NONE
                        : readings.meanings(condition, query.job().time().zone()));
        return inputs.computeIfAbsent(input, added -> {
            feeds.add(new RowRules.Feed(position, condition));
            return feeds.size() - 1;
        });
    }

    private Condition condition(Term filter) {
        return new ConditionBinder(readings, query).bind(filter);
    }

    private int column(Term name) {
        return name.place().blame(() -> readings.find(name.text()));
    }

    List<Definitions.Input> inputs() {
        return List.copyOf(inputs.keySet());
    }

    /** How each input is made from a batch. */
    List<RowRules.Feed> feeds() {
        return List.copyOf(feeds);
    }

    List<Measure> measures() {
        return List.copyOf(measures);
    }

    List<String> descriptions() {
        return List.copyOf(descriptions);
    }
}
