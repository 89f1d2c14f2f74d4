package dev.batchagg.stage.arrange;

import dev.batchagg.column.Batch;
import dev.batchagg.column.BytesVector;
import dev.batchagg.column.ColumnType;
import dev.batchagg.group.GroupTable;
import dev.batchagg.plan.Arrangement;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * For each series of a {@link Limit}, the key that a row must beat to be among the first. Once that takes too much
 * memory, it lets every row pass.
 */
final class Cutoffs {
    private static final int ARRAY_BYTES = 32;

    private final RowOrder order;
    private final Limit limit;
    private final long mostBytes;
    private final SortKeys encoder;
    private final GroupTable series = new GroupTable(List.of(ColumnType.BINARY));
    private byte[] @Nullable [] keys = new byte[0][];
    private long keyBytes;
    private final BatchBuffer screened = new BatchBuffer();
    private @Nullable NumericCutoff ofOnlySeries;

    Cutoffs(RowOrder order, Limit limit, long mostBytes) {
        this.order = order;
        this.limit = limit;
        this.mostBytes = mostBytes;
        encoder = new SortKeys(limit.per());
    }

    long bytes() {
        return series.bytes() + keyBytes;
    }

    private boolean isActive() {
        return limit.rows() != Arrangement.NO_LIMIT && bytes() <= mostBytes;
    }

    /** Whether the limit would drop at least half of so many rows. */
    boolean wouldHalve(int rows) {
        return isActive() && rows / 2 / Math.max(1, series.size()) > limit.rows();
    }

    /** The batch without rows whose first numbers show that they are not among the first. It holds until the next call. */
    Batch screen(Batch batch) {
        if (ofOnlySeries == null) {
            return batch;
        }
        int[] rows = new int[batch.rows()];
        int count = ofOnlySeries.select(batch, rows);
        return count > batch.rows() / 2 ? batch : screened.select(batch, rows, count);
    }

    /** The rows that may yet be among the first of their series, or null for all. */
    int @Nullable [] contenders(Batch batch, BytesVector sortKeys) {
        if (!isActive()) {
            return null;
        }
        int[] rows = seriesOf(batch);
        int count = 0;
        for (int row = 0; row < rows.length; row++) {
            byte[] cutoff = keys[rows[row]];
            if (cutoff == null || SortKeys.compare(sortKeys, row, cutoff) < 0) {
                rows[count++] = row;
            }
        }
        return Arrays.copyOf(rows, count);
    }

    /** Tightens the cutoffs by contenders, which sort in this order. */
    void learn(Batch batch, BytesVector sortKeys, int[] sorted) {
        if (!isActive()) {
            return;
        }
        int[] ids = seriesOf(batch);
        for (int i = 0, place = 0; i < sorted.length; i++) {
            int id = ids[sorted[i]];
            place = i > 0 && id == ids[sorted[i - 1]] ? place + 1 : 1;
            if (place == limit.rows()) {
                byte[] earlier = keys[id];
                byte[] cutoff = SortKeys.copy(sortKeys, sorted[i]);
                keyBytes += cutoff.length + (earlier == null ? ARRAY_BYTES : -earlier.length);
                keys[id] = cutoff;
                ofOnlySeries = limit.per().isEmpty() ? new NumericCutoff(order, batch, sorted[i]) : null;
            }
        }
    }

    private int[] seriesOf(Batch batch) {
        int[] ids = new int[batch.rows()];
        series.assign(List.of(encoder.of(batch)), ids.length, ids);
        if (keys.length < series.size()) {
            keys = Arrays.copyOf(keys, 2 * series.size());
        }
        return ids;
    }
}
