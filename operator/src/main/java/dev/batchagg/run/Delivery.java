package dev.batchagg.run;

import dev.batchagg.io.output.OutputFormat;
import dev.batchagg.io.publish.Contents;
import dev.batchagg.io.publish.Staging;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Takes a result from the tasks to its reader. Closing it removes whatever was not delivered. */
interface Delivery extends AutoCloseable {
    /** The format of the tasks' files. */
    OutputFormat format();

    Staging result();

    /** Null unless removed rows are kept. */
    @Nullable
    Staging badData();

    /** Delivers the tasks' files and the summary. */
    void finish(Contents contents, Summary summary) throws IOException;

    @Override
    void close() throws IOException;
}
