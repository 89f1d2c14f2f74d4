package dev.batchagg.io.storage;

import java.io.File;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileUtil;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.RawLocalFileSystem;
import org.apache.hadoop.fs.permission.FsPermission;

/** Hadoop's local file system, without the habits that cost time or hide a failure. */
public class LocalDisk extends RawLocalFileSystem {
    /** Leaves permissions to the process's umask. Hadoop would start {@code chmod} for each new file. */
    @Override
    public void setPermission(Path path, FsPermission permission) {}

    /** Fails if the target exists. Hadoop would fall back to copying the source into it. */
    @Override
    public boolean rename(Path source, Path target) throws IOException {
        Files.move(pathToFile(source).toPath(), pathToFile(target).toPath());
        return true;
    }

    /** Lists a link to nothing as a link. Hadoop would leave it out. */
    @Override
    public FileStatus[] listStatus(Path path) throws IOException {
        File folder = pathToFile(path);
        if (!folder.isDirectory()) {
            return new FileStatus[] {getFileStatus(path)};
        }
        List<FileStatus> children = new ArrayList<>();
        for (String name : FileUtil.list(folder)) {
            Path child = Storage.child(path, name);
            try {
                children.add(getFileStatus(child));
            } catch (FileNotFoundException absent) {
                if (Files.isSymbolicLink(pathToFile(child).toPath())) {
                    children.add(new FileStatus(0, false, 0, 0, 0, 0, null, null, null, child, child));
                }
            }
        }
        return children.toArray(FileStatus[]::new);
    }
}
