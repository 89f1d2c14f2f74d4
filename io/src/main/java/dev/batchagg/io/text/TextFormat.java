package dev.batchagg.io.text;

import dev.batchagg.io.input.FileFormat;
import dev.batchagg.io.input.InputFile;
import dev.batchagg.io.input.ReadOptions;
import dev.batchagg.io.input.TableFile;
import java.io.IOException;
import org.apache.hadoop.conf.Configuration;

/** Delimited text: CSV, TSV and their dialects. */
public final class TextFormat implements FileFormat {
    @Override
    public TableFile open(InputFile file, ReadOptions options, Configuration hadoop) throws IOException {
        throw new IOException("Cannot read delimited text yet: " + file.name());
    }
}
