package dev.batchagg.cli;

import dev.batchagg.report.Report;
import java.util.List;
import java.util.Locale;
import java.util.UUID;
import org.apache.hadoop.util.Shell;

/** Sets up, on another core, what every run needs and no class archive can hold, in the order of the need. */
final class Preload extends Thread {
    /** The JVM generates code for the first equals and hashCode of a record with each kind of component. */
    private record Components(String text, int number, boolean flag, long large) {}

    private final List<String> arguments;

    Preload(List<String> arguments) {
        super("batchagg-preload");
        this.arguments = arguments;
        setDaemon(true);
    }

    @Override
    @SuppressWarnings("ReturnValueIgnored") // Only the first use of each counts.
    public void run() {
        // Hadoop starts a process to see what the system has.
        Shell.isJavaVersionAtLeast(0);
        Components record = new Components("", 0, false, 0);
        record.equals(new Components("", record.hashCode(), false, 0));
        UUID.randomUUID();
        if (arguments.contains("--output-name")) {
            Report.prepare();
        }
        String.format(Locale.ROOT, "%,d", 0);
    }
}
