package dev.batchagg.io.storage;

import java.io.IOException;
import java.util.List;
import java.util.NavigableMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Makes many calls to a file system at once, since each may wait on the network. */
public final class Parallel {
    /** Hides the latency of an object store without passing its client's connection pool. */
    private static final int THREADS = 16;

    private Parallel() {}

    /** A call to a file system. */
    public interface Call<T, R> {
        R apply(T item) throws IOException;
    }

    /**
     * The results in the items' order. Of several failures, the first item's is thrown. No call is still running by
     * then, so the caller can safely undo their work.
     */
    public static <T, R> List<R> map(List<T> items, Call<T, R> call) throws IOException {
        if (items.size() <= 1) {
            return items.isEmpty() ? List.of() : List.of(call.apply(items.get(0)));
        }
        AtomicReferenceArray<R> results = new AtomicReferenceArray<>(items.size());
        NavigableMap<Integer, Exception> failures = new ConcurrentSkipListMap<>();
        AtomicInteger next = new AtomicInteger();
        Runnable worker = () -> {
            for (int item; failures.isEmpty() && (item = next.getAndIncrement()) < items.size(); ) {
                try {
                    results.set(item, call.apply(items.get(item)));
                } catch (IOException | RuntimeException e) {
                    failures.put(item, e);
                }
            }
        };
        CompletableFuture.allOf(Stream.generate(() ->
                                CompletableFuture.runAsync(worker, task -> new Thread(task, "batchagg-files").start()))
                        .limit(Math.min(THREADS, items.size()))
                        .toArray(CompletableFuture<?>[]::new))
                .join();
        if (failures.isEmpty()) {
            return IntStream.range(0, items.size()).mapToObj(results::get).toList();
        }
        if (failures.firstEntry().getValue() instanceof IOException failure) {
            throw failure;
        }
        throw (RuntimeException) failures.firstEntry().getValue();
    }
}
