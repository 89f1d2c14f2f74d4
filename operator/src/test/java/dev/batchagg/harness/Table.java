package dev.batchagg.harness;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Rows of plain Java values, in which null is null. */
record Table(List<Column> columns, List<List<Object>> rows) {
    /** Makes a column's next value. */
    record Source(String name, Type type, Function<Random, Object> next) {
        Source withNulls(double share) {
            return new Source(name, type, random -> random.nextDouble() < share ? null : next.apply(random));
        }
    }

    static Table generate(long seed, int rowCount, List<Source> sources) {
        Random random = new Random(seed);
        List<List<Object>> rows = new ArrayList<>();
        for (int row = 0; row < rowCount; row++) {
            rows.add(sources.stream().map(source -> source.next().apply(random)).toList());
        }
        return new Table(
                sources.stream()
                        .map(source -> new Column(source.name(), source.type()))
                        .toList(),
                rows);
    }

    List<String> names() {
        return columns.stream().map(Column::name).toList();
    }

    int indexOf(String name) {
        return names().indexOf(name);
    }

    Table select(Predicate<Column> wanted) {
        List<Integer> kept = IntStream.range(0, columns.size())
                .filter(index -> wanted.test(columns.get(index)))
                .boxed()
                .toList();
        return new Table(
                kept.stream().map(columns::get).toList(),
                rows.stream().map(row -> kept.stream().map(row::get).toList()).toList());
    }

    /** Deals the rows out at random. */
    List<Table> split(int parts, Random random) {
        List<Table> tables = Stream.generate(() -> new Table(columns, new ArrayList<>()))
                .limit(parts)
                .toList();
        rows.forEach(row -> tables.get(random.nextInt(parts)).rows().add(row));
        return tables;
    }
}
