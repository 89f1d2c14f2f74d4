package dev.batchagg.cluster.spark;

import scala.collection.immutable.List;
import scala.collection.immutable.Nil$;
import scala.collection.immutable.Range;
import scala.collection.immutable.Range$;
import scala.concurrent.Await;
import scala.concurrent.Awaitable;
import scala.concurrent.duration.Duration;
import scala.reflect.ClassTag;
import scala.reflect.ClassTag$;

/** Scala's values, spelled so that they compile against both 2.12 and 2.13. */
final class Scala {
    private Scala() {}

    static <T> ClassTag<T> tag(Class<? super T> type) {
        return ClassTag$.MODULE$.apply(type);
    }

    @SuppressWarnings("unchecked") // The empty list is a list of anything.
    static <T> List<T> list(java.util.List<T> values) {
        List<T> list = (List<T>) (List<?>) Nil$.MODULE$;
        for (int index = values.size() - 1; index >= 0; index--) {
            list = list.$colon$colon(values.get(index));
        }
        return list;
    }

    static Range indices(int count) {
        return Range$.MODULE$.apply(0, count);
    }

    /** The result, or the failure as it is. Scala's callers expect it so, whether or not it is checked. */
    @SuppressWarnings("unchecked")
    static <T, E extends Exception> T await(Awaitable<T> future) throws E {
        try {
            return Await.result(future, Duration.Inf());
        } catch (Exception e) {
            throw (E) e;
        }
    }
}
