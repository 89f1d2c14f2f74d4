package dev.batchagg.io.storage;

import java.io.IOException;
import java.io.InterruptedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;

/** Makes many calls to a file system at once, since each may wait on the network. */
public final class Parallel {
    /** Hides the latency of an object store without passing its client's connection pool. */
    private static final int THREADS = 16;

    private Parallel() {}

    /** A call to a file system. */
    public interface Call<T, R> {
        R apply(T item) throws IOException;
    }

    /** The results in the items' order. Of several failures, the first item's is thrown. */
    public static <T, R> List<R> map(List<T> items, Call<T, R> call) throws IOException {
        if (items.size() <= 1) {
            return items.isEmpty() ? List.of() : List.of(call.apply(items.get(0)));
        }
        ExecutorService pool = Executors.newFixedThreadPool(Math.min(THREADS, items.size()));
        try {
            List<Future<R>> futures = items.stream()
                    .map(item -> pool.submit(() -> call.apply(item)))
                    .toList();
            List<R> results = new ArrayList<>(items.size());
            for (Future<R> future : futures) {
                results.add(future.get());
            }
            return results;
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw (IOException) new InterruptedIOException().initCause(e);
        } catch (ExecutionException e) {
            if (e.getCause() instanceof RuntimeException unchecked) {
                throw unchecked;
            }
            throw e.getCause() instanceof IOException failure ? failure : new IOException(e.getCause());
        } finally {
            pool.shutdownNow();
        }
    }
}
