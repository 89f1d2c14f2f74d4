package dev.batchagg.error;

/** The data was refused: a damaged or undecodable file, no usable row, too many bad rows or a limit. */
public final class RefusedDataException extends BatchAggException {
    private static final long serialVersionUID = 1;

    public RefusedDataException(String message) {
        super(message, null);
    }

    public RefusedDataException(String message, Throwable cause) {
        super(message, cause);
    }

    @Override
    public int status() {
        return 3;
    }
}
