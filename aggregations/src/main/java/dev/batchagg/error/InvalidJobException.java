package dev.batchagg.error;

/** The job is wrong: a flag, a column, a path, an ambiguous file or an unsafe output. */
public final class InvalidJobException extends BatchAggException {
    private static final long serialVersionUID = 1;

    public InvalidJobException(String message) {
        super(message, null);
    }

    public InvalidJobException(String message, Throwable cause) {
        super(message, cause);
    }

    @Override
    public int status() {
        return 2;
    }
}
