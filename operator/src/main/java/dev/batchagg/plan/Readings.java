package dev.batchagg.plan;

import dev.batchagg.column.ColumnType;
import dev.batchagg.condition.CellTest;
import dev.batchagg.condition.Condition;
import dev.batchagg.error.InvalidJobException;
import dev.batchagg.io.input.Scan;
import dev.batchagg.io.input.SourceColumn;
import dev.batchagg.job.Job;
import dev.batchagg.time.Instants;
import java.time.ZoneId;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/** Decides what each column of the input is read as, and gathers the columns of the scan. */
final class Readings implements Operands {
    private final Schema schema;
    private final Set<Integer> lists = new HashSet<>();
    private final Set<Integer> declared = new HashSet<>();
    private final Map<Integer, ColumnType> meanings = new HashMap<>();
    private final Map<Scan.Column, Integer> positions = new LinkedHashMap<>();
    private final Set<Integer> keys = new HashSet<>();

    Readings(Schema schema, Job job) {
        this.schema = schema;
        job.readOptions(List.of())
                .types()
                .keySet()
                .forEach(name -> declared.add(schema.names().find(name)));
        schema.knownNumbers().forEach(this::useAsNumber);
    }

    /** Reads a column's cells as lists. */
    void useAsList(int column) {
        lists.add(column);
    }

    /** A key is text, and so is compared as text with text, whatever else the job does with its column. */
    void useAsKey(int column) {
        keys.add(column);
    }

    void useAsNumber(int column) {
        meanings.putIfAbsent(column, ColumnType.NUMBER);
    }

    /**
     * Makes a column the job's time.
     *
     * @return the type to read it as
     */
    ColumnType useAsTime(int column, Job job) {
        ColumnType type = source(column).type();
        boolean isSpelled = type.kind() == ColumnType.Kind.STRING
                || (type.isNumeric() && job.time().format() != null);
        if (isList(column) || !(isSpelled || Instants.isTime(type))) {
            throw new InvalidJobException("Cannot use \"" + name(column) + "\" as --time-column: it holds "
                    + (isList(column) ? "lists" : type) + ", not times."
                    + (type.isNumeric() ? " Give --time-format epoch-seconds, epoch-millis or a pattern." : ""));
        }
        meanings.put(column, ColumnType.TIMESTAMP);
        return isSpelled ? ColumnType.TIMESTAMP : type;
    }

    /** Takes the columns read as numbers so far to be numbers everywhere, and starts the scan again. */
    void settle() {
        for (Scan.Column read : positions.keySet()) {
            if (read.type().scalar().equals(ColumnType.NUMBER)) {
                useAsNumber(read.index());
            }
        }
        positions.clear();
    }

    boolean isList(int column) {
        return lists.contains(column) || source(column).type().isList();
    }

    boolean isNumber(int column) {
        return isUntyped(column) && ColumnType.NUMBER.equals(meanings.get(column));
    }

    boolean isTime(int column) {
        return ColumnType.TIMESTAMP.equals(meanings.get(column));
    }

    /** The type of a column's values as the schema has it, which for untyped text is text. */
    ColumnType ownType(int column) {
        return source(column).type().scalar();
    }

    String name(int column) {
        return source(column).name();
    }

    String canonical(Term condition) {
        return condition.canonical(column -> name(find(column.text())));
    }

    Meanings meanings(Condition condition, ZoneId zone) {
        List<Scan.Column> scan = columns();
        Map<String, Set<String>> all = new HashMap<>();
        condition
                .columns()
                .mapToObj(scan::get)
                .forEach(read -> all.computeIfAbsent(name(read.index()), first -> new TreeSet<>())
                        .add(Meanings.of(read.type(), zone)));
        Map<String, String> joined = new HashMap<>();
        all.forEach((column, each) -> joined.put(column, String.join(" and ", each)));
        return new Meanings(joined);
    }

    List<Scan.Column> columns() {
        return List.copyOf(positions.keySet());
    }

    private SourceColumn source(int column) {
        return schema.columns().get(column);
    }

    @Override
    public int find(String name) {
        return schema.require(name);
    }

    @Override
    public ColumnType type(int column) {
        boolean isText = !isUntyped(column) || (keys.contains(column) && !isTime(column));
        return isText ? ownType(column) : meanings.getOrDefault(column, ColumnType.STRING);
    }

    @Override
    public boolean isUntyped(int column) {
        return source(column).typing() == SourceColumn.Typing.UNTYPED;
    }

    @Override
    public Condition.Operand read(int column, ColumnType type) {
        Scan.Column read = new Scan.Column(column, isList(column) ? ColumnType.listOf(type) : type);
        return new Condition.Operand(positions.computeIfAbsent(read, added -> positions.size()), read.type());
    }

    @Override
    public Condition matchAsNumber(int column, CellTest test) {
        if (declared.contains(column)) {
            throw new InvalidJobException("Cannot compare \"" + name(column) + "\" with a number: it is declared as "
                    + ownType(column) + ". Put the value in single quotes.");
        }
        return new Condition.Match(read(column, ColumnType.NUMBER).column(), test);
    }
}
