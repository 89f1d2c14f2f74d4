package dev.batchagg.io.text;

import dev.batchagg.error.InvalidJobException;
import dev.batchagg.error.RefusedDataException;

/** The messages about cells. */
final class TextErrors {
    /** As much of a cell as a message needs. */
    private static final int SHOWN_CHARACTERS = 60;

    private TextErrors() {}

    static RefusedDataException undecodable(String text, String place) {
        return new RefusedDataException("Cannot decode " + quoted(text) + " in " + place
                + ". Name the file's encoding with --encoding, such as windows-1252.");
    }

    static InvalidJobException ambiguous(String text, String place) {
        return new InvalidJobException("Cannot tell whether " + quoted(text) + " in " + place
                + " has a fraction or a group of thousands. Give --decimal-mark . or --decimal-mark ,");
    }

    static String quoted(String text) {
        return '"' + (text.length() > SHOWN_CHARACTERS ? text.substring(0, SHOWN_CHARACTERS) + "..." : text) + '"';
    }
}
