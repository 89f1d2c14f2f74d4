package dev.batchagg.cli;

import dev.batchagg.aggregate.AggregateFunction;
import java.io.File;
import java.io.IOException;
import java.net.MalformedURLException;
import java.net.URL;
import java.net.URLClassLoader;
import java.util.ArrayList;
import java.util.Enumeration;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Looks for libraries' settings and for aggregations without opening Spark's two hundred jars, which have none. That would
 * take a fifth of a small job's time. So would parsing Hadoop's defaults, which a job on the local disk does without.
 */
final class QuickResources extends ClassLoader {
    private static final String FUNCTIONS = "META-INF/services/" + AggregateFunction.class.getName();

    private static final String DEFAULTS = "core-default.xml";

    /** What may lead to another file system or to Spark: a URI, a job file, a stored state, a table or a setting. */
    private static final Pattern BEYOND_THE_DISK = Pattern.compile(":/|^--job|^merge$|-table|spark[.-]");

    private final URLClassLoader candidates;
    private final boolean needsDefaults;

    /**
     * Takes the application's class path, and the folder on it that has Spark's jars.
     *
     * @param words the command's arguments, and the names of the system's properties
     */
    QuickResources(String classPath, File libraries, List<String> words) throws MalformedURLException {
        super(QuickResources.class.getClassLoader());
        List<URL> urls = new ArrayList<>();
        Set<File> seen = new HashSet<>();
        for (String entry : classPath.split(File.pathSeparator, -1)) {
            File file = new File(entry);
            // A user's jar among Spark's comes a second time, from BATCHAGG_CLASSPATH.
            if (!seen.add(file.getAbsoluteFile())
                    || !libraries.equals(file.getParentFile())
                    || file.getName().equals("batchagg.jar")
                    || file.getName().startsWith("hadoop-client-api")) {
                urls.add(file.toURI().toURL());
            }
        }
        candidates = new URLClassLoader(urls.toArray(URL[]::new), null);
        needsDefaults = candidates.findResource("core-site.xml") != null
                || words.stream().anyMatch(word -> BEYOND_THE_DISK.matcher(word).find());
    }

    @Override
    public @Nullable URL getResource(String name) {
        if (name.equals(DEFAULTS)) {
            return needsDefaults ? candidates.findResource(name) : null;
        }
        return name.endsWith("-site.xml") || name.equals("org-xerial-snappy.properties")
                ? candidates.findResource(name)
                : super.getResource(name);
    }

    @Override
    public Enumeration<URL> getResources(String name) throws IOException {
        return name.equals(FUNCTIONS) ? candidates.findResources(name) : super.getResources(name);
    }
}
