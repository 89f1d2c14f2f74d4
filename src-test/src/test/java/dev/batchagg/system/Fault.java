package dev.batchagg.system;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.locks.LockSupport;
import org.apache.spark.SparkEnv;

/**
 * Something that goes wrong once, in whichever process gets there first, on a path below the folder where it was set.
 * A fault is a file in that folder, so it reaches drivers and executors alike.
 *
 * @param skipped how many such calls of a process pass first
 */
record Fault(Call call, Caller caller, int skipped, Effect effect) {
    /** The exit status of a process that a fault killed. */
    static final int KILLED = 137;

    private static final String ARMED = ".fault";
    private static final String STRUCK = ".fault-struck";
    private static final Map<Path, Integer> SEEN = new HashMap<>();

    enum Call {
        OPEN,
        CREATE,
        /** Closing a file that was written. */
        CLOSE,
        /** Renaming or deleting. */
        MOVE
    }

    enum Caller {
        ANY(""),
        /** On Spark or not. */
        TASK("dev.batchagg.cluster."),
        MAP_TASK("org.apache.spark.scheduler.ShuffleMapTask"),
        RESULT_TASK("org.apache.spark.scheduler.ResultTask");

        private final String frame;

        Caller(String frame) {
            this.frame = frame;
        }

        boolean isCalling() {
            return StackWalker.getInstance()
                    .walk(frames -> frames.anyMatch(each -> each.getClassName().startsWith(frame)));
        }
    }

    enum Effect {
        /** As by SIGKILL: no shutdown hook runs. */
        KILL,
        /** Until {@link #release}, or until Spark kills the task. */
        STALL,
        NO_SPACE,
        /** The process loses its shuffle files, and the task must start again. */
        LOSE_SHUFFLE
    }

    Fault(Call call, Caller caller, Effect effect) {
        this(call, caller, 0, effect);
    }

    /** The way to a local path that is subject to faults. */
    static String via(Path path) {
        return FaultyFileSystem.SCHEME + "://" + path;
    }

    void set(Path folder) throws IOException {
        release(folder);
        Files.writeString(folder.resolve(ARMED), call + " " + caller + " " + skipped + " " + effect);
    }

    static boolean struck(Path folder) {
        return Files.exists(folder.resolve(STRUCK));
    }

    static void awaitStrike(Path folder, Child child) throws Exception {
        while (!struck(folder)) {
            if (!child.isAlive()) {
                throw new AssertionError("The fault never struck: " + child.await());
            }
            Thread.sleep(20);
        }
    }

    static void release(Path folder) throws IOException {
        Files.deleteIfExists(folder.resolve(ARMED));
        Files.deleteIfExists(folder.resolve(STRUCK));
    }

    /** Lets the fault that was set above this path strike, if this call is the one. */
    static void before(Call call, Path path) throws IOException {
        for (Path folder = path.getParent(); folder != null; folder = folder.getParent()) {
            Effect effect = claim(call, folder);
            if (effect != null) {
                strike(effect, folder);
            }
        }
    }

    private static synchronized Effect claim(Call call, Path folder) throws IOException {
        try {
            String[] words = Files.readString(folder.resolve(ARMED)).split(" ", -1);
            if (Call.valueOf(words[0]) != call
                    || !Caller.valueOf(words[1]).isCalling()
                    || SEEN.merge(folder, 1, Integer::sum) <= Integer.parseInt(words[2])) {
                return null;
            }
            Files.move(folder.resolve(ARMED), folder.resolve(STRUCK), StandardCopyOption.ATOMIC_MOVE);
            return Effect.valueOf(words[3]);
        } catch (NoSuchFileException noneOrTaken) {
            return null;
        }
    }

    private static void strike(Effect effect, Path folder) throws IOException {
        switch (effect) {
            case KILL -> Runtime.getRuntime().halt(KILLED);
            case NO_SPACE -> throw new IOException("No space left on device");
            case STALL -> {
                while (struck(folder) && !Thread.currentThread().isInterrupted()) {
                    LockSupport.parkNanos(20_000_000);
                }
            }
            case LOSE_SHUFFLE -> {
                SparkEnv.get()
                        .blockManager()
                        .diskBlockManager()
                        .getAllFiles()
                        .foreach(file -> file.getName().startsWith("shuffle_") && file.delete());
                throw new IOException("Connection reset");
            }
        }
    }
}
