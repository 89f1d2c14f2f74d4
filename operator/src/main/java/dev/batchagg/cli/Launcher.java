package dev.batchagg.cli;

import dev.batchagg.driver.Diagnosis;
import dev.batchagg.job.Option;
import java.io.File;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.PrintStream;
import java.net.MalformedURLException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;

/** What {@code bin/batchagg} runs. Unlike {@link Main}, it owns the process: its streams, signals and exit status. */
public final class Launcher {
    /** How long a run that was told to stop may take to remove its files. */
    private static final int CLEANUP_SECONDS = 20;
    /** What a shell reports for a program whose reader has gone, as after {@code | head}. */
    private static final int BROKEN_PIPE = 141;

    private final Console console;
    private final Thread worker = Thread.currentThread();
    private final CountDownLatch finished = new CountDownLatch(1);
    private volatile boolean stopping;

    Launcher(Console console) {
        this.console = console;
    }

    public static void main(String[] arguments) throws MalformedURLException {
        prepare(List.of(arguments));
        Set<Console.Terminal> terminals = EnumSet.noneOf(Console.Terminal.class);
        for (Console.Terminal stream : Console.Terminal.values()) {
            if (Boolean.getBoolean("batchagg.terminal." + Option.word(stream))) {
                terminals.add(stream);
            }
        }
        PrintStream err = new PrintStream(new FileOutputStream(FileDescriptor.err), true, StandardCharsets.UTF_8);
        // Whatever a library prints must not end up in the result.
        System.setOut(err);
        NativeLibraries.findFolder();
        Launcher launcher = new Launcher(new Console(new FileOutputStream(FileDescriptor.out), err, terminals));
        Runtime.getRuntime().addShutdownHook(new Thread(launcher::stop, "batchagg-stop"));
        System.exit(launcher.run(List.of(arguments)));
    }

    /** Sets up what shortens the start. */
    static void prepare(List<String> arguments) throws MalformedURLException {
        List<String> words = new ArrayList<>(arguments);
        words.addAll(System.getProperties().stringPropertyNames());
        Thread.currentThread()
                .setContextClassLoader(new QuickResources(
                        System.getProperty("java.class.path"),
                        new File(System.getProperty("batchagg.lib", "")),
                        words));
        new Preload(arguments).start();
    }

    /** Runs a command line, tells of any failure and gives the exit status. */
    int run(List<String> arguments) {
        try {
            new CommandRunner(console).execute(arguments);
            return 0;
        } catch (RuntimeException | Error e) {
            return explain(e);
        } finally {
            finished.countDown();
        }
    }

    private int explain(Throwable failure) {
        if (stopping) {
            console.say("Stopped.");
            return 1;
        }
        Diagnosis diagnosis = Diagnosis.of(failure);
        if (diagnosis.status() == 1 && diagnosis.message().equals(Console.CANNOT_PRINT + "Broken pipe")) {
            return BROKEN_PIPE;
        }
        if (diagnosis.understood()) {
            console.say(diagnosis.message());
        } else {
            failure.printStackTrace(console.err());
        }
        return diagnosis.status();
    }

    /** On Ctrl-C or SIGTERM, cancels the run and lets it clean up. */
    private void stop() {
        if (finished.getCount() == 0) {
            return;
        }
        stopping = true;
        worker.interrupt();
        try {
            if (!finished.await(CLEANUP_SECONDS, TimeUnit.SECONDS)) {
                console.say("Stopped before all temporary files were removed.");
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}
