package dev.batchagg.cluster;

import java.io.PrintStream;

/** A bar that is redrawn on one line of a terminal, and wiped when its stage ends. */
public final class ProgressBar implements Progress {
    private static final int WIDTH = 30;

    private final PrintStream terminal;
    private String shown = "";

    public ProgressBar(PrintStream terminal) {
        this.terminal = terminal;
    }

    @Override
    public void update(String stage, double share) {
        int filled = (int) (share * WIDTH);
        draw("[" + "#".repeat(filled) + "-".repeat(WIDTH - filled) + "] " + (int) (share * 100) + "% " + stage);
    }

    @Override
    public void end(String stage) {
        draw("");
    }

    private void draw(String line) {
        if (!line.equals(shown)) {
            terminal.print(line + " ".repeat(Math.max(0, shown.length() - line.length())) + "\r");
            terminal.flush();
            shown = line;
        }
    }
}
