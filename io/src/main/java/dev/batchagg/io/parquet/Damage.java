package dev.batchagg.io.parquet;

/** Something in a file that the format does not allow. {@link Source#refusal} turns it into the user's message. */
final class Damage extends RuntimeException {
    private static final long serialVersionUID = 1;

    Damage(String problem) {
        super(problem);
    }

    Damage(String problem, Throwable cause) {
        super(problem, cause);
    }

    static void check(boolean sound, String problem) {
        if (!sound) {
            throw new Damage(problem);
        }
    }
}
