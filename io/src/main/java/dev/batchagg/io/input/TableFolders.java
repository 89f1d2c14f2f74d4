package dev.batchagg.io.input;

import dev.batchagg.error.InvalidJobException;
import dev.batchagg.io.storage.Storage;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;

/** Refuses the folders of table formats, which keep files that their log has replaced. */
final class TableFolders {
    private static final Map<String, String> MARKERS =
            Map.of("_delta_log", "a Delta", ".hoodie", "a Hudi", "metadata", "an Iceberg");

    private TableFolders() {}

    /** Checks a folder by what it holds. */
    static void check(FileSystem files, Path folder, List<FileStatus> children) throws IOException {
        for (FileStatus child : children) {
            String name = child.getPath().getName();
            String table = MARKERS.get(name);
            if (table != null && child.isDirectory() && (!name.equals("metadata") || isIcebergLog(files, child))) {
                throw new InvalidJobException("Cannot read " + Storage.display(folder) + " as files: it is " + table
                        + " table, which also holds files that were replaced or deleted. Read it with --input-table.");
            }
        }
    }

    /** Checks the table that a folder of data files would belong to. */
    static void checkAround(FileSystem files, Path folder) throws IOException {
        Path root = folder;
        while (!root.isRoot() && FolderNames.isPartition(root.getName())) {
            root = root.getParent();
        }
        checkMarkers(files, root, MARKERS.keySet());
        if (root.getName().equals("data")) {
            checkMarkers(files, root.getParent(), Set.of("metadata"));
        }
    }

    private static void checkMarkers(FileSystem files, Path root, Set<String> markers) throws IOException {
        for (String marker : markers) {
            FileStatus status = Storage.status(files, Storage.child(root, marker));
            if (status != null) {
                check(files, root, List.of(status));
            }
        }
    }

    private static boolean isIcebergLog(FileSystem files, FileStatus folder) throws IOException {
        return Storage.children(files, folder.getPath()).stream()
                .anyMatch(child -> child.getPath().getName().contains(".metadata.json"));
    }
}
