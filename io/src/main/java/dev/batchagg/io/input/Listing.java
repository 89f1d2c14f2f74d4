package dev.batchagg.io.input;

import dev.batchagg.error.InvalidJobException;
import dev.batchagg.io.storage.Parallel;
import dev.batchagg.io.storage.Storage;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.RawLocalFileSystem;
import org.jspecify.annotations.Nullable;

/** The files that a job's paths name, each once, in an order that does not depend on the file system. */
public final class Listing {
    private static final List<String> HIDDEN_ENDINGS = List.of(".tmp", "._COPYING_", "_$folder$");

    private final List<ListedFile> files = new ArrayList<>();
    private final List<Path> sources = new ArrayList<>();
    private final Set<Path> seen = new HashSet<>();
    private final Set<String> folderColumns = new LinkedHashSet<>();

    private Listing() {}

    /**
     * Lists files, folders and globs, and opens no file.
     *
     * @throws InvalidJobException if a path names nothing or a table, or there is no file at all
     */
    public static Listing of(List<String> paths, Configuration hadoop) {
        Listing listing = new Listing();
        for (String path : paths) {
            try {
                listing.add(path, hadoop);
            } catch (IOException e) {
                throw new InvalidJobException("Cannot list the input " + path + ": " + e.getMessage(), e);
            }
        }
        if (listing.files.isEmpty()) {
            throw new InvalidJobException("Cannot find a file to read in " + String.join(", ", paths)
                    + ". Names that start with _ or . are passed over, unless --input names the file itself.");
        }
        return listing;
    }

    /** The keys of the {@code key=value} folders. */
    public List<String> folderColumns() {
        return List.copyOf(folderColumns);
    }

    /** Every file and folder that is read, as named and with links followed. An output must keep clear of them. */
    public List<Path> sources() {
        return Collections.unmodifiableList(sources);
    }

    List<ListedFile> files() {
        return files;
    }

    /** Whether readers pass over a file or folder of this name. */
    public static boolean isHidden(String name) {
        return name.startsWith("_")
                || name.startsWith(".")
                || HIDDEN_ENDINGS.stream().anyMatch(name::endsWith);
    }

    private void add(String argument, Configuration hadoop) throws IOException {
        List<Found> roots = Glob.expand(argument, hadoop);
        FileSystem system = Storage.fileSystem(roots.get(0).path(), hadoop);
        Set<Path> around = new HashSet<>();
        for (Found root : roots) {
            if (root.status().isDirectory() || !root.name().equals(argument)) {
                Path folder =
                        root.status().isDirectory() ? root.path() : root.path().getParent();
                if (around.add(folder)) {
                    TableFolders.checkAround(system, folder);
                }
            }
            sources.add(root.path());
        }
        List<Entry> level = Parallel.map(roots, root -> root(system, root));
        while (!level.isEmpty()) {
            List<Entry> folders = level.stream().filter(this::visit).toList();
            level = Parallel.map(folders, folder -> children(system, folder)).stream()
                    .flatMap(List::stream)
                    .toList();
        }
    }

    /** Takes note of a file or folder, and tells whether it is a folder that has yet to be listed. */
    private boolean visit(Entry entry) {
        if (!seen.add(entry.real())) {
            return false;
        }
        sources.add(entry.real());
        FileStatus status = entry.found().status();
        if (!status.isDirectory()) {
            InputFile file = new InputFile(
                    status.getPath().toString(), entry.found().name(), status.getLen(), status.getModificationTime());
            files.add(new ListedFile(file, entry.folderValues()));
            folderColumns.addAll(entry.folderValues().keySet());
        }
        return status.isDirectory();
    }

    private static Entry root(FileSystem system, Found root) throws IOException {
        if (root.status().isFile() && Storage.isStream(system, root.path())) {
            throw new InvalidJobException("Cannot read " + root.name()
                    + ": it is a pipe or a device. Save it as a file, and give that to --input.");
        }
        Map<String, @Nullable String> values = new LinkedHashMap<>();
        String[] segments = root.name().split("/", 0);
        for (int i = 0; i < segments.length - 1; i++) {
            values = FolderNames.extend(values, segments[i]);
        }
        return entry(system, root, Storage.realPath(system, root.path()), values);
    }

    private static List<Entry> children(FileSystem system, Entry folder) throws IOException {
        List<FileStatus> all = Storage.children(system, folder.found().path());
        TableFolders.check(system, folder.found().path(), all);
        List<Entry> children = new ArrayList<>();
        for (FileStatus child : all) {
            String name = child.getPath().getName();
            if (!isHidden(name)) {
                // The local file system follows links without a word.
                Path real = child.isSymlink() || system instanceof RawLocalFileSystem
                        ? Storage.realPath(system, child.getPath())
                        : Storage.child(folder.real(), name);
                children.add(entry(system, folder.found().child(child), real, folder.folderValues()));
            }
        }
        return children;
    }

    private static Entry entry(FileSystem system, Found found, Path real, Map<String, @Nullable String> above)
            throws IOException {
        Found target = found.status().isSymlink() ? new Found(system.getFileStatus(real), found.name()) : found;
        return new Entry(
                target,
                real,
                target.status().isDirectory()
                        ? FolderNames.extend(above, found.path().getName())
                        : above);
    }

    private record Entry(Found found, Path real, Map<String, @Nullable String> folderValues) {}
}
