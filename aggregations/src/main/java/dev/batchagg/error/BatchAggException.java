package dev.batchagg.error;

import org.jspecify.annotations.Nullable;

/** A failure that the user can act on. The message gives the cause, the place and the flag that helps. */
public abstract sealed class BatchAggException extends RuntimeException
        permits InvalidJobException, RefusedDataException {
    private static final long serialVersionUID = 1;

    BatchAggException(String message, @Nullable Throwable cause) {
        super(message, cause);
    }

    /** The exit status of a process that ends with this failure. */
    public abstract int status();
}
