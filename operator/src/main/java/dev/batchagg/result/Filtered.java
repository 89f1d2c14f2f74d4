package dev.batchagg.result;

import dev.batchagg.column.Batch;
import dev.batchagg.column.BatchSource;
import dev.batchagg.condition.Condition;
import dev.batchagg.condition.Evaluator;
import org.jspecify.annotations.Nullable;

/** The rows for which a condition is true. */
final class Filtered implements BatchSource {
    private final BatchSource source;
    private final Evaluator evaluator;
    private final RowBuffer out = new RowBuffer();

    Filtered(BatchSource source, Condition condition) {
        this.source = source;
        evaluator = condition.evaluator();
    }

    @Override
    public @Nullable Batch next() {
        for (Batch batch = source.next(); batch != null; batch = source.next()) {
            int[] rows = new int[batch.rows()];
            int count = evaluator.select(batch, rows);
            if (count > 0) {
                return out.select(batch, rows, count);
            }
        }
        return null;
    }

    @Override
    public void close() {
        source.close();
    }
}
