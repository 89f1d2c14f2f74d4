package dev.batchagg.cli;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import org.xerial.snappy.OSInfo;

/** Snappy and Zstandard unpack a native library into the temporary folder, which may be full or mounted noexec. */
final class NativeLibraries {
    private static final List<String> FOLDER_PROPERTIES = List.of("org.xerial.snappy.tempdir", "ZstdTempFolder");
    /** Both libraries together take less. */
    private static final long NEEDED_BYTES = 4 << 20;

    private NativeLibraries() {}

    /** Points the libraries at another folder if they could not load from the temporary one. */
    static void findFolder() {
        if (canRunFrom(new File(System.getProperty("java.io.tmpdir")))) {
            return;
        }
        for (String folder : List.of("/var/tmp", System.getProperty("user.home"))) {
            if (canRunFrom(new File(folder))) {
                FOLDER_PROPERTIES.forEach(property -> System.getProperties().putIfAbsent(property, folder));
                return;
            }
        }
    }

    /** Copies Snappy's library to a file for later runs, since unpacking it takes a tenth of a small job's time. */
    static void keepSnappy(Path file) throws IOException {
        String name = OSInfo.getNativeLibFolderPathForCurrentOS() + "/" + System.mapLibraryName("snappyjava");
        try (InputStream library = OSInfo.class.getResourceAsStream("native/" + name)) {
            if (library != null) {
                // A run in progress keeps the file that it loaded.
                Path copy = Path.of(file + ".new");
                Files.copy(library, copy, StandardCopyOption.REPLACE_EXISTING);
                copy.toFile().setExecutable(true, false);
                Files.move(copy, file, StandardCopyOption.ATOMIC_MOVE);
            }
        }
    }

    private static boolean canRunFrom(File folder) {
        // A random name would take longer to make than all the rest.
        File probe = new File(folder, ".batchagg-" + System.nanoTime());
        try {
            if (folder.getUsableSpace() < NEEDED_BYTES || !probe.createNewFile()) {
                return false;
            }
            boolean runs = probe.setExecutable(true) && probe.canExecute();
            return probe.delete() && runs;
        } catch (IOException e) {
            return false;
        }
    }
}
