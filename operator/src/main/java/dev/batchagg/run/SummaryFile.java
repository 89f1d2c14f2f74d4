package dev.batchagg.run;

import dev.batchagg.error.InvalidJobException;
import dev.batchagg.io.storage.Storage;
import dev.batchagg.job.Job;
import dev.batchagg.job.OutputOptions;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;

/** The file that {@code --summary} names, if the job has that flag. */
public record SummaryFile(Job job, Configuration hadoop) {
    /** Makes the file's folder, and refuses to put a summary in the place of other data, such as the input. */
    void prepare() {
        String name = job.output().summaryFile();
        if (name == null) {
            return;
        }
        try {
            Path path = Storage.resolve(name, hadoop);
            FileSystem files = Storage.fileSystem(path, hadoop);
            FileStatus old = Storage.status(files, path);
            if (old == null && !files.mkdirs(path.getParent())) {
                throw OutputOptions.SUMMARY.invalid(name, "its folder cannot be made.");
            }
            if (old != null && !isReplaceable(files, old)) {
                throw OutputOptions.SUMMARY.invalid(
                        name, "something other than a summary is there. Name a .json file.");
            }
        } catch (IOException e) {
            throw new InvalidJobException("Cannot write the --summary file " + name + ": " + e.getMessage(), e);
        }
    }

    private static boolean isReplaceable(FileSystem files, FileStatus old) throws IOException {
        if (old.isDirectory()) {
            return false;
        }
        if (old.getLen() == 0 || old.getPath().getName().endsWith(".json")) {
            return true;
        }
        try (InputStream in = files.open(old.getPath())) {
            return in.read() == '{';
        }
    }

    void write(Summary summary) throws IOException {
        if (job.isSet(OutputOptions.SUMMARY)) {
            write(summary.toJson());
        }
    }

    void write(byte[] json) throws IOException {
        String name = job.output().summaryFile();
        if (name != null) {
            Path path = Storage.resolve(name, hadoop);
            try (OutputStream out = Storage.fileSystem(path, hadoop).create(path, true)) {
                out.write(json);
            }
        }
    }

    /** Records a failure that came before there was a run, such as a wrong flag. */
    public void writeFailure(Throwable failure) {
        writeFailure(new Logbook(job, List.of()), failure);
    }

    /** A failure to write must not hide the failure that is written about. */
    void writeFailure(Logbook logbook, Throwable failure) {
        // A cancelled run's interrupt would stop a remote file system too.
        boolean interrupted = Thread.interrupted();
        try {
            prepare();
            write(logbook.failed(failure));
        } catch (IOException | RuntimeException e) {
            failure.addSuppressed(e);
        } finally {
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }
}
