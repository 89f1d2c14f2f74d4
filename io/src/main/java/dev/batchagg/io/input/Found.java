package dev.batchagg.io.input;

import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;

/**
 * A file or folder that a listing came to.
 *
 * @param name its path as the user would type it
 */
public record Found(FileStatus status, String name) {
    Path path() {
        return status.getPath();
    }

    Found child(FileStatus child) {
        String separator = name.isEmpty() || name.endsWith("/") ? "" : "/";
        return new Found(child, name + separator + child.getPath().getName());
    }
}
