package dev.batchagg.cli;

import dev.batchagg.job.Secrets;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.Set;

/**
 * Where a command prints.
 *
 * @param out for the result and nothing else
 */
record Console(OutputStream out, PrintStream err, Set<Terminal> terminals) {
    /** The streams that can be a terminal. */
    enum Terminal {
        OUTPUT,
        ERROR
    }

    void print(String text) {
        print(text.getBytes(StandardCharsets.UTF_8));
    }

    void print(byte[] bytes) {
        try {
            out.write(bytes);
            out.flush();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Prints a message on standard error. It may have several lines, and quote the user's data. */
    void say(String message) {
        for (String line : Secrets.inText(message).split("\n", -1)) {
            err.println(harmless(line));
        }
        err.flush();
    }

    /** Spells out the characters that would move the cursor, change colours or turn the text around. */
    static String harmless(String text) {
        StringBuilder shown = new StringBuilder(text.length());
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            int common = "\t\n\r".indexOf(c);
            if (common >= 0) {
                shown.append('\\').append("tnr".charAt(common));
            } else if (Character.isISOControl(c) || (c >= 0x2028 && c <= 0x202E) || (c >= 0x2066 && c <= 0x2069)) {
                shown.append(String.format("\\u%04X", (int) c));
            } else {
                shown.append(c);
            }
        }
        return shown.toString();
    }
}
