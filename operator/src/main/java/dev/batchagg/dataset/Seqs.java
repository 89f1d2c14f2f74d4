package dev.batchagg.dataset;

import java.util.ArrayList;
import java.util.List;

/** Scala's collections as Java's, in a way that compiles against both 2.12 and 2.13. */
final class Seqs {
    private Seqs() {}

    static <T> List<T> list(scala.collection.Iterable<? extends T> items) {
        List<T> list = new ArrayList<>();
        for (var rest = items.iterator(); rest.hasNext(); ) {
            list.add(rest.next());
        }
        return list;
    }
}
