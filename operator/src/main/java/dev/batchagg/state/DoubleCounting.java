package dev.batchagg.state;

import static java.util.Objects.requireNonNull;

import dev.batchagg.condition.Contradictions;
import dev.batchagg.io.storage.Storage;
import dev.batchagg.job.FilterOptions;
import dev.batchagg.job.Job;
import dev.batchagg.job.TimeOptions;
import dev.batchagg.plan.Meanings;
import dev.batchagg.plan.Plan;
import dev.batchagg.plan.Planner;
import dev.batchagg.plan.Query;
import dev.batchagg.rows.RowRules;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.apache.hadoop.fs.Path;

/** Refuses states that may hold the same row. Two runs can share a file only if their intervals or filters keep them apart. */
final class DoubleCounting {
    private final Job job;
    private final StoredSchema schema;
    private final Map<String, List<Holder>> holders = new HashMap<>();
    private final Map<String, Optional<Meanings>> contradictions = new HashMap<>();

    private record Holder(SavedResult result, Provenance run) {}

    /** @param schema has every column that a filter reads */
    DoubleCounting(Job job, StoredSchema schema) {
        this.job = job;
        this.schema = schema;
    }

    void add(SavedResult result) {
        // The runs within one state were proved apart when it was merged.
        for (Provenance run : result.manifest().provenance()) {
            Set<Holder> apart = Collections.newSetFromMap(new IdentityHashMap<>());
            for (String file : run.files()) {
                for (Holder earlier : holders.getOrDefault(file, List.of())) {
                    if (apart.add(earlier) && !areApart(earlier.run, run)) {
                        throw result.refusal(
                                "it and " + earlier.result.name() + " both hold rows of "
                                        + Storage.display(new Path(file))
                                        + ", which would count twice. Leave one out. States can share a file only if their --interval or --where rule each other out, and read their columns as the same types and in the same zone.");
                    }
                }
            }
        }
        for (Provenance run : result.manifest().provenance()) {
            Holder holder = new Holder(result, run);
            run.files()
                    .forEach(file -> holders.computeIfAbsent(file, first -> new ArrayList<>(1))
                            .add(holder));
        }
    }

    private boolean areApart(Provenance one, Provenance other) {
        if (!one.meanings().agreeWith(other.meanings())) {
            return false;
        }
        if (one.isApartInTime(other)) {
            return true;
        }
        return one.filter() != null
                && other.filter() != null
                && contradictions
                        .computeIfAbsent("(" + one.filter() + ") and (" + other.filter() + ")", this::contradiction)
                        .filter(proved -> proved.agreeWith(one.meanings()) && proved.agreeWith(other.meanings()))
                        .isPresent();
    }

    /** What the columns were taken for, if the condition is then never true. */
    private Optional<Meanings> contradiction(String where) {
        Job filter = Job.EMPTY
                .with(FilterOptions.WHERE, where)
                .with(TimeOptions.TIME_ZONE, job.values(TimeOptions.TIME_ZONE))
                .with(TimeOptions.TIME_FORMAT, job.values(TimeOptions.TIME_FORMAT));
        Plan plan = Planner.plan(Query.of(filter), schema);
        RowRules rules = plan.rows();
        boolean isNeverTrue = new Contradictions(
                        column -> rules.columns().get(column).type())
                .isNeverTrue(requireNonNull(rules.filter()));
        return isNeverTrue ? Optional.of(plan.definitions().meanings()) : Optional.empty();
    }
}
