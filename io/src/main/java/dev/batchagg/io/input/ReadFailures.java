package dev.batchagg.io.input;

import dev.batchagg.error.RefusedDataException;
import dev.batchagg.io.storage.Storage;
import java.io.EOFException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.zip.ZipException;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;

/** Tells a file that changed or is damaged from a failure that another attempt may not meet. */
final class ReadFailures {
    private ReadFailures() {}

    /** Refuses a file that is not as it was listed, since its ranges may have been read from different contents. */
    static void checkUnchanged(InputFile file, Configuration hadoop) throws IOException {
        Path path = new Path(file.path());
        FileStatus now = Storage.status(Storage.fileSystem(path, hadoop), path);
        // Some object stores list milliseconds but report one file's time in seconds.
        boolean sameTime = now != null
                && (now.getModificationTime() == file.modified()
                        || now.getModificationTime() == file.modified() / 1000 * 1000);
        if (now == null || now.getLen() != file.length() || !sameTime) {
            throw new RefusedDataException(
                    "Cannot read " + file.name() + ": it " + (now == null ? "was removed" : "changed")
                            + " during the run. Run the job again once nothing is writing to it.");
        }
    }

    static RuntimeException explain(InputFile file, Exception failure, Configuration hadoop) {
        try {
            checkUnchanged(file, hadoop);
        } catch (RefusedDataException changed) {
            changed.addSuppressed(failure);
            return changed;
        } catch (IOException unknown) {
            failure.addSuppressed(unknown);
        }
        if (failure instanceof EOFException || failure instanceof ZipException) {
            return new RefusedDataException(
                    "Cannot read " + file.name() + ": it is damaged or cut short (" + failure.getMessage() + ").",
                    failure);
        }
        return unchecked(file, failure);
    }

    static RuntimeException unchecked(InputFile file, Exception failure) {
        return failure instanceof IOException io
                ? new UncheckedIOException("Cannot read " + file.name() + ": " + io.getMessage(), io)
                : (RuntimeException) failure;
    }
}
