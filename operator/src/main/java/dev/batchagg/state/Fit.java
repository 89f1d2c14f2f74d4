package dev.batchagg.state;

import dev.batchagg.column.ColumnType;
import dev.batchagg.engine.StoredState;
import dev.batchagg.error.InvalidJobException;
import dev.batchagg.io.input.ColumnNames;
import dev.batchagg.job.FilterOptions;
import dev.batchagg.job.Job;
import dev.batchagg.job.ListOptions;
import dev.batchagg.job.Option;
import dev.batchagg.plan.Definitions;
import dev.batchagg.plan.Meanings;
import dev.batchagg.time.Granularity;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Finds a merge's keys and aggregations in one stored state, or says why they are not there. */
record Fit(Job job, Definitions wanted, SavedResult result) {
    StoredState state() {
        requireSame(
                FilterOptions.NULLS,
                job.filters().nulls(),
                stored().job().filters().nulls());
        List<Integer> keys = wanted.keys().stream().map(this::key).toList();
        for (int position = 0; position < stored().keys().size(); position++) {
            Definitions.Key key = stored().keys().get(position);
            if (key.isList() && !keys.contains(position)) {
                throw result.refusal(
                        "its key \"" + key.name()
                                + "\" is a list, so one row may be in several groups. Without that key the row would count several times. Keep it in --group-by.");
            }
            if (key.isList()) {
                requireSame(
                        ListOptions.LIST_DUPLICATES,
                        job.lists().duplicates(),
                        stored().job().lists().duplicates());
            }
        }
        requireMeasures();
        return new StoredState(result.files(), keys, inputs(), rebucket());
    }

    private Description stored() {
        return result.description();
    }

    private <E extends Enum<E>> void requireSame(Option option, E merged, E own) {
        if (merged != own) {
            throw result.refusal("it was written with " + option.flag() + " " + Option.word(own)
                    + ", and the merge has " + Option.word(merged) + ".");
        }
    }

    private int key(Definitions.Key key) {
        List<String> columns = stored().keys().stream()
                .map(own -> own.isTime() == key.isTime() ? own.column() : "\0")
                .toList();
        int position = new ColumnNames(columns).find(key.column());
        if (position < 0) {
            throw result.refusal(
                    key.isTime()
                            ? "its state has no buckets of \"" + key.column()
                                    + "\". --granularity all merges without them."
                            : "its state lacks the key \"" + key.column() + "\". It has "
                                    + listed(stored().keys().stream()
                                            .map(Definitions.Key::name)
                                            .toList()) + ". --group-by chooses among them.");
        }
        Definitions.Key own = stored().keys().get(position);
        if (!key.isTime() && !typeOf(own).equals(typeOf(key))) {
            throw otherType(key.column(), typeOf(own), typeOf(key));
        }
        return position;
    }

    private static ColumnType typeOf(Definitions.Key key) {
        return key.isList() ? ColumnType.listOf(key.type()) : key.type();
    }

    private void requireMeasures() {
        Set<String> present =
                stored().measures().stream().map(ColumnNames::looseKey).collect(Collectors.toSet());
        for (String measure : wanted.measures()) {
            if (!present.contains(ColumnNames.looseKey(measure))) {
                throw result.refusal("its state lacks " + measure + ". It has " + listed(stored().measures())
                        + ". Name only aggregations that every state has.");
            }
        }
    }

    private List<Integer> inputs() {
        ColumnNames columns = new ColumnNames(
                stored().inputs().stream().map(Definitions.Input::column).toList());
        List<Integer> positions = new ArrayList<>();
        for (Definitions.Input input : wanted.inputs()) {
            List<Integer> alike = columns.matches(input.column()).stream()
                    .filter(position ->
                            Objects.equals(stored().inputs().get(position).filter(), input.filter()))
                    .toList();
            if (alike.isEmpty()) {
                throw result.refusal("its state lacks the values of \"" + input.column()
                        + (input.filter() == null ? "\"." : "\" where " + input.filter() + "."));
            }
            Meanings own = stored().inputs().get(alike.get(0)).meanings();
            if (!own.equals(input.meanings())) {
                throw result.refusal(
                        "its filter " + input.filter() + " read " + own + ", and the merge's reads " + input.meanings()
                                + ". Write all the states with the same --time-zone, and declare those columns with --types.");
            }
            positions.add(alike.stream()
                    .filter(position -> stored().inputs().get(position).type().equals(input.type()))
                    .findFirst()
                    .orElseThrow(() -> otherType(
                            input.column(), stored().inputs().get(alike.get(0)).type(), input.type())));
        }
        return positions;
    }

    private InvalidJobException otherType(String column, ColumnType own, ColumnType merged) {
        return result.refusal("\"" + column + "\" is " + own + " in its state, and " + merged
                + " in the merge. Write all the states with the same --types.");
    }

    /** The merge's buckets, unless the stored keys are those already. */
    private @Nullable Granularity rebucket() {
        Granularity merged = wanted.granularity();
        if (merged == null || merged.isAll()) {
            return null;
        }
        Granularity own = stored().granularity();
        if (!own.nestsIn(merged)) {
            throw result.refusal("its buckets (" + own + ") do not nest in those of the merge (" + merged
                    + "). Choose a --granularity whose buckets are made of whole stored ones.");
        }
        return merged.hasBuckets() && !merged.nestsIn(own) ? merged : null;
    }

    private static String listed(List<String> names) {
        return names.isEmpty() ? "none" : ColumnNames.listed(names);
    }
}
