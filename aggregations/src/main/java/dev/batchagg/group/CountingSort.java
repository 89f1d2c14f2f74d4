package dev.batchagg.group;

/** Rows in the order of small numbers, and in their own order where those are equal. */
public final class CountingSort {
    private final int[] rows;
    private final int[] starts;

    /** Orders the first {@code count} rows by their places, each from 0 up to, but not including, {@code limit}. */
    public CountingSort(int[] places, int count, int limit) {
        starts = new int[limit + 2];
        for (int row = 0; row < count; row++) {
            starts[places[row] + 2]++;
        }
        for (int place = 0; place < limit; place++) {
            starts[place + 2] += starts[place + 1];
        }
        // Each place's cursor sits one further on, so that it ends as the next place's start.
        rows = new int[count];
        for (int row = 0; row < count; row++) {
            rows[starts[places[row] + 1]++] = row;
        }
    }

    public int[] rows() {
        return rows;
    }

    /** Where a place's rows start in {@link #rows()}. */
    public int start(int place) {
        return starts[place];
    }

    public int count(int place) {
        return starts[place + 1] - starts[place];
    }
}
