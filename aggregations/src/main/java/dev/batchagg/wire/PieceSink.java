package dev.batchagg.wire;

/** Takes encoded pieces, each for a numbered partition. */
public interface PieceSink {
    /** The sink keeps the array. */
    void accept(int partition, byte[] piece);
}
