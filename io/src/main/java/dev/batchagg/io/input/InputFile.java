package dev.batchagg.io.input;

import dev.batchagg.io.storage.Storage;
import java.io.IOException;
import java.io.Serializable;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.Path;

/**
 * A file as it was listed.
 *
 * @param path fully qualified, for {@code new Path(path)}
 * @param name how messages and {@code _baddata} name it
 * @param modified its modification time, which with the length shows a change during the run
 */
public record InputFile(String path, String name, long length, long modified) implements Serializable {
    /** Opens the file at its start. */
    public FSDataInputStream open(Configuration hadoop) throws IOException {
        Path location = new Path(path);
        return Storage.fileSystem(location, hadoop).open(location);
    }
}
