package dev.batchagg.report;

import static java.util.Objects.requireNonNull;

import com.samskivert.mustache.DefaultCollector;
import com.samskivert.mustache.Mustache;
import com.samskivert.mustache.Template;
import dev.batchagg.summary.Summary;
import dev.batchagg.time.Granularity;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Base64;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The page {@code _report.html}. It needs no other file, and its policy lets only its own script and style run. */
public final class Report {
    private static final String SCRIPT = resource("report.js");
    private static final String STYLE = resource("report.css");
    private static final String SCRIPT_HASH = hash(SCRIPT);
    private static final String STYLE_HASH = hash(STYLE);
    private static final Template PAGE = Mustache.compiler()
            .withCollector(new OwnValues())
            .defaultValue("")
            .emptyStringIsFalse(true)
            .compile(resource("report.mustache"));

    /** Inside a section over text, a name would otherwise find the string's private fields. */
    private static final class OwnValues extends DefaultCollector {
        @Override
        public Mustache.@Nullable VariableFetcher createFetcher(Object context, String name) {
            return context instanceof Map || context instanceof Record ? super.createFetcher(context, name) : null;
        }
    }

    private Report() {}

    /** Has the template compiled now, as any first call to this class does. */
    public static void prepare() {}

    /** The page for a run, whose first key may be in these buckets. */
    public static String html(Summary summary, Rerun rerun, @Nullable Granularity buckets) {
        Map<String, Object> page = new HashMap<>();
        page.put("script", SCRIPT);
        page.put("style", STYLE);
        page.put("scriptHash", SCRIPT_HASH);
        page.put("styleHash", STYLE_HASH);
        page.putAll(Heading.of(summary));
        page.putAll(OutputTab.of(summary, buckets));
        page.putAll(ParametersTab.of(summary, rerun));
        page.putAll(SummaryTab.of(summary));
        return PAGE.execute(page);
    }

    /** With the line ends that a browser will see, since it checks the hashes. */
    private static String resource(String name) {
        try (InputStream in = requireNonNull(Report.class.getResourceAsStream(name), name)) {
            return new String(in.readAllBytes(), StandardCharsets.UTF_8).replace("\r\n", "\n");
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static String hash(String text) {
        try {
            byte[] digest = MessageDigest.getInstance("SHA-256").digest(text.getBytes(StandardCharsets.UTF_8));
            return Base64.getEncoder().encodeToString(digest);
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException(e);
        }
    }
}
