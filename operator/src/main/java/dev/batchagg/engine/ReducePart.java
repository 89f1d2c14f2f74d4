package dev.batchagg.engine;

import dev.batchagg.cluster.Cluster;
import dev.batchagg.cluster.TaskScope;
import dev.batchagg.column.BatchSource;
import dev.batchagg.kernel.Grouping;
import dev.batchagg.kernel.Reducer;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.NoSuchElementException;
import java.util.function.IntFunction;
import java.util.function.IntToLongFunction;

/** Finishes the groups of some partitions, in passes whose tables stay in the cache. */
record ReducePart(Cluster.Shared<Grouping> grouping, List<Pass> passes) implements ResultPart {
    /** Partitions are finished together until they hold this much, since each pass has a cost for every column. */
    private static final long BYTES_FOR_EACH_PASS = 1 << 20;

    /** Partitions that are finished together, with the answers for their oversized groups. */
    record Pass(List<Integer> partitions, Map<Long, List<byte[]>> answers) implements Serializable {}

    static List<Pass> passes(
            Grouping grouping,
            List<Integer> partitions,
            IntToLongFunction bytes,
            IntFunction<Map<Long, List<byte[]>>> answers) {
        List<Pass> passes = new ArrayList<>();
        long held = 0;
        for (int partition : partitions) {
            held += bytes.applyAsLong(partition);
            if (passes.isEmpty()
                    || held > BYTES_FOR_EACH_PASS
                    || grouping.holdsSubtotals(partition)
                            != grouping.holdsSubtotals(
                                    passes.get(passes.size() - 1).partitions().get(0))) {
                passes.add(new Pass(new ArrayList<>(), new HashMap<>()));
                held = bytes.applyAsLong(partition);
            }
            Pass pass = passes.get(passes.size() - 1);
            pass.partitions().add(partition);
            pass.answers().putAll(answers.apply(partition));
        }
        return passes;
    }

    @Override
    public BatchSource open(TaskScope scope) {
        Reducer reducer = new Reducer(grouping.get(), scope.workspace());
        for (int index = 0; index < passes.size(); index++) {
            Pass pass = passes.get(index);
            double done = (double) index / passes.size();
            reducer.add(
                    pass.partitions().get(0),
                    () -> new Pieces(scope, pass.partitions().iterator(), done),
                    pass.answers());
        }
        return reducer;
    }

    /** The pieces of one partition after another, each fetched only when it is reached. */
    private static final class Pieces implements Iterator<byte[]> {
        private final TaskScope scope;
        private final Iterator<Integer> partitions;
        private final double done;
        private Iterator<byte[]> current = Collections.emptyIterator();

        Pieces(TaskScope scope, Iterator<Integer> partitions, double done) {
            this.scope = scope;
            this.partitions = partitions;
            this.done = done;
        }

        @Override
        public boolean hasNext() {
            while (!current.hasNext() && partitions.hasNext()) {
                current = scope.read(partitions.next());
            }
            return current.hasNext();
        }

        @Override
        public byte[] next() {
            if (!hasNext()) {
                throw new NoSuchElementException();
            }
            scope.progress(done);
            return current.next();
        }
    }
}
