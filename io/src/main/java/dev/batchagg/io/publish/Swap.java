package dev.batchagg.io.publish;

import java.io.IOException;
import java.util.Map;
import java.util.Set;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.RawLocalFileSystem;

/**
 * The replacement of one folder. All of its state is in the run's work folder, so another process can undo it from
 * any step, and can be interrupted while it does.
 */
sealed interface Swap permits RenamingSwap, CopyingSwap {
    /** File systems that move a folder in one step. Any other gets the protocol that needs no such promise. */
    Set<String> RENAMING_SCHEMES = Set.of("hdfs", "webhdfs", "swebhdfs", "maprfs");

    static Swap of(Folder target, Folder work) {
        FileSystem files = target.files();
        return files instanceof RawLocalFileSystem
                        || RENAMING_SCHEMES.contains(files.getUri().getScheme())
                ? new RenamingSwap(target, work)
                : new CopyingSwap(target, work);
    }

    /** Readies the new folder's files, by their paths in it. With none, the folder is to be removed. */
    void prepare(Map<String, Folder> files) throws IOException;

    /** Moves the old folder aside, if there is one. */
    void moveOut() throws IOException;

    void moveIn() throws IOException;

    /** Takes over another run's swap, and tells whether it had yet to be retired. */
    boolean seize(String run) throws IOException;

    /** Whether the new folder is in place, whole. Fails if another run has seized the swap. */
    boolean isIn() throws IOException;

    /** Puts the old folder back. */
    void undo() throws IOException;

    /** Makes the present state final, so that the work folder can be deleted. Fails if another run has seized it. */
    void retire() throws IOException;
}
