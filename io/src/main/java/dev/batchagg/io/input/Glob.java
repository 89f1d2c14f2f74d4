package dev.batchagg.io.input;

import dev.batchagg.error.InvalidJobException;
import dev.batchagg.io.storage.Storage;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.GlobFilter;
import org.apache.hadoop.fs.Path;

/**
 * Expands Hadoop's patterns one segment at a time, so that a segment which exists is never a pattern, and {@code **}
 * is any number of folders.
 */
public final class Glob {
    private static final Pattern SPECIAL = Pattern.compile("[*?\\[{]");

    private final FileSystem files;
    private final Set<Path> descended = new HashSet<>();

    private Glob(FileSystem files) {
        this.files = files;
    }

    /** What the argument names: itself if it exists, else all that it matches. */
    public static List<Found> expand(String argument, Configuration hadoop) throws IOException {
        Path path = Storage.resolve(argument, hadoop);
        FileSystem files = Storage.fileSystem(path, hadoop);
        FileStatus status = Storage.status(files, path);
        if (status != null) {
            return List.of(new Found(status, argument));
        }
        Matcher special = SPECIAL.matcher(argument);
        if (!special.find()) {
            throw new InvalidJobException("Cannot find the input " + argument + ": nothing is at "
                    + Storage.display(path) + ". Check --input.");
        }
        String base = argument.substring(0, argument.lastIndexOf('/', special.start()) + 1);
        FileStatus start = Storage.status(files, Storage.resolve(base.isEmpty() ? "." : base, hadoop));
        List<Found> matches = start == null ? List.of() : List.of(new Found(start, base));
        for (String segment : argument.substring(base.length()).split("/+", 0)) {
            Glob glob = new Glob(files);
            List<Found> next = new ArrayList<>();
            for (Found match : matches) {
                glob.step(match, segment, next);
            }
            matches = next;
        }
        if (matches.isEmpty()) {
            throw new InvalidJobException("Cannot find the input " + argument + ": nothing matches it. Check --input.");
        }
        return matches;
    }

    private void step(Found folder, String segment, List<Found> matches) throws IOException {
        if (!folder.status().isDirectory()) {
            return;
        }
        FileStatus literal = Storage.status(files, Storage.child(folder.path(), segment));
        if (literal != null) {
            matches.add(folder.child(literal));
        } else if (segment.equals("**")) {
            if (descended.add(Storage.realPath(files, folder.path()))) {
                matches.add(folder);
                for (Found child : visible(folder)) {
                    step(child, segment, matches);
                }
            }
        } else if (SPECIAL.matcher(segment).find()) {
            GlobFilter filter = new GlobFilter(segment);
            visible(folder).stream()
                    .filter(child -> filter.accept(child.path()))
                    .forEach(matches::add);
        }
    }

    private List<Found> visible(Found folder) throws IOException {
        return Storage.children(files, folder.path()).stream()
                .filter(child -> !Listing.isHidden(child.getPath().getName()))
                .map(folder::child)
                .toList();
    }
}
