package dev.batchagg.io.text;

import dev.batchagg.error.InvalidJobException;
import dev.batchagg.io.input.ReadOptions;
import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/**
 * The ASCII characters that give a file its shape.
 *
 * @param escape makes a quote literal inside quotes, or a delimiter where there is no quoting
 */
record Dialect(int delimiter, int quote, int escape) implements Serializable {
    /** Equal to no byte. */
    static final int NONE = 0x100;

    static Dialect of(char delimiter, ReadOptions.Text options) {
        int quote = ascii("--quote", options.quote());
        int escape = ascii("--escape", options.escape());
        return new Dialect(ascii("--delimiter", delimiter), quote, escape == quote ? NONE : escape);
    }

    private static int ascii(String flag, @Nullable Character character) {
        if (character != null && (character >= 0x80 || endsLine(character))) {
            throw new InvalidJobException(
                    "Invalid " + flag + " \"" + character + "\": it must be an ASCII character other than a line end.");
        }
        return character == null ? NONE : character;
    }

    static boolean endsLine(int character) {
        return character == '\n' || character == '\r';
    }

    /** Whether a line has only spaces and delimiters. */
    boolean isBlank(byte[] bytes, int from, int to) {
        int at = Utf8.trimStart(bytes, from, to);
        while (at < to && bytes[at] == delimiter) {
            at = Utf8.trimStart(bytes, at + 1, to);
        }
        return at >= to;
    }
}
