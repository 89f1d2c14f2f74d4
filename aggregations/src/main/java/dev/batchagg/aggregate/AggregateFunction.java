package dev.batchagg.aggregate;

/**
 * An aggregation as users name it. To add one, list a class with a public constructor in {@code
 * META-INF/services/dev.batchagg.aggregate.AggregateFunction}.
 */
public interface AggregateFunction {
    /** The name in {@code --aggregate}, in lower case. */
    String name();

    /** Whether the function does arithmetic on its column, so that undeclared text is read as numbers. */
    default boolean readsNumbers() {
        return true;
    }

    /** Whether the job's time column is a second input. */
    default boolean readsTime() {
        return false;
    }

    /**
     * Checks a call before anything runs.
     *
     * @throws dev.batchagg.error.InvalidJobException if the column's type or the arguments do not fit
     */
    Aggregation bind(Call call);
}
