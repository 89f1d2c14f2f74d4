package dev.batchagg.aggregate.sketch;

import dev.batchagg.wire.Decoder;
import dev.batchagg.wire.Encoder;

/** One group's summary of its values, each given as a long. It depends on neither their order nor their division. */
interface Sketch {
    /** Returns by how many bytes the sketch grew. */
    long add(long value);

    void encode(Encoder out);

    /** Merges in what another sketch encoded. */
    void merge(Decoder in);

    long bytes();
}
