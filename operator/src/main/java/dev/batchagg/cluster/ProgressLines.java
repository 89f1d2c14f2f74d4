package dev.batchagg.cluster;

import java.io.PrintStream;

/** Progress for other programs: a line of "progress", the percentage and the stage, between tabs, at each change. */
public final class ProgressLines implements Progress {
    private final PrintStream out;
    private String last = "";

    public ProgressLines(PrintStream out) {
        this.out = out;
    }

    @Override
    public void update(String stage, double share) {
        String line = "progress\t" + (int) (share * 100) + "\t" + stage;
        if (!line.equals(last)) {
            out.println(line);
            last = line;
        }
    }
}
