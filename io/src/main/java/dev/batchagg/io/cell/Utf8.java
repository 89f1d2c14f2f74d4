package dev.batchagg.io.cell;

import dev.batchagg.column.BytesVector;
import java.nio.charset.StandardCharsets;
import java.text.Normalizer;
import java.util.HexFormat;

/** What the reader needs to know about UTF-8 without decoding it: spaces, validity and normal form. */
public final class Utf8 {
    private static final int FIRST_MARK = 0x300;
    private static final int FIRST_EMOJI = 0x1F000;
    private static final int LAST_EMOJI = 0x1FAFF;

    /** Each character's sign from {@link #isStable}, or 0 until it is met. Threads that race write the same value. */
    private static final byte[] STABILITY = new byte[Character.MAX_VALUE + 1];

    /** What a run of bytes turned out to be. */
    public enum Form {
        NORMAL,
        /** Valid, with a character that NFC might change. */
        UNSURE,
        INVALID
    }

    /** As much of a cell as a message needs. */
    private static final int SHOWN_CHARACTERS = 60;

    private Utf8() {}

    /** The length of the space that starts here, or 0. Tabs and no-break spaces count. */
    public static int spaceAt(byte[] bytes, int at, int to) {
        int first = bytes[at];
        if (first >= 0) {
            return first == ' ' || first == '\t' ? 1 : 0;
        }
        if (first == (byte) 0xC2) {
            return at + 1 < to && bytes[at + 1] == (byte) 0xA0 ? 2 : 0;
        }
        int point = threeBytesAt(bytes, at, to);
        // A byte-order mark is the zero-width no-break space, and turns up in files that were joined.
        return point == 0xFEFF || (point >= 0x800 && Character.getType(point) == Character.SPACE_SEPARATOR) ? 3 : 0;
    }

    /** The character of three bytes that starts here, or 0. */
    static int threeBytesAt(byte[] bytes, int at, int to) {
        if ((bytes[at] & 0xF0) != 0xE0 || at + 2 >= to || !continues(bytes[at + 1]) || !continues(bytes[at + 2])) {
            return 0;
        }
        return (bytes[at] & 0x0F) << 12 | (bytes[at + 1] & 0x3F) << 6 | (bytes[at + 2] & 0x3F);
    }

    /** Whether text that is not empty has no space at either end. */
    public static boolean isTrimmed(byte[] bytes, int from, int to) {
        return (bytes[from] > ' ' && bytes[to - 1] > ' ')
                || (spaceAt(bytes, from, to) == 0 && trimEnd(bytes, from, to) == to);
    }

    /** Where the text starts after its leading spaces. */
    public static int trimStart(byte[] bytes, int from, int to) {
        int at = from;
        for (int space; at < to && (space = spaceAt(bytes, at, to)) > 0; ) {
            at += space;
        }
        return at;
    }

    /** Where the text ends before its trailing spaces. */
    public static int trimEnd(byte[] bytes, int from, int to) {
        int end = to;
        while (end > from) {
            int last = end - 1;
            while (last > from && end - last < 3 && continues(bytes[last])) {
                last--;
            }
            if (spaceAt(bytes, last, end) != end - last) {
                break;
            }
            end = last;
        }
        return end;
    }

    /** Whether every cell of a plain vector, from this one on, is UTF-8. */
    public static boolean isValid(BytesVector cells, int first) {
        byte[] data = cells.data();
        int[] offsets = cells.offsets();
        int end = offsets[cells.size()];
        // Text that is valid as a whole is so in each cell, unless one starts inside a character.
        for (int row = first; row < cells.size(); row++) {
            if (continues(data[offsets[row]]) && offsets[row] < end) {
                return false;
            }
        }
        return isValid(data, offsets[first], end);
    }

    public static boolean isValid(byte[] bytes, int from, int to) {
        return Utf8Validator.accepts(bytes, from, to);
    }

    /** The bytes as text if they are UTF-8, and else with {@code \xNN} escapes, so that none is lost. */
    public static String shown(byte[] bytes, int from, int to) {
        if (isValid(bytes, from, to)) {
            return new String(bytes, from, to - from, StandardCharsets.UTF_8);
        }
        StringBuilder text = new StringBuilder();
        for (int at = from; at < to; at++) {
            if (bytes[at] >= ' ' && bytes[at] <= '~' && bytes[at] != '\\') {
                text.append((char) bytes[at]);
            } else {
                text.append("\\x").append(HexFormat.of().withUpperCase().toHexDigits(bytes[at]));
            }
        }
        return text.toString();
    }

    public static Form form(byte[] bytes, int from, int to) {
        if (!isValid(bytes, from, to)) {
            return Form.INVALID;
        }
        for (int at = from; at < to; ) {
            int first = bytes[at++];
            if (first >= 0) {
                continue;
            }
            int more = Integer.numberOfLeadingZeros(~first << 24) - 1;
            int point = first & (0x3F >> more);
            for (int end = at + more; at < end; at++) {
                point = point << 6 | (bytes[at] & 0x3F);
            }
            if (!isStable(point)) {
                return Form.UNSURE;
            }
        }
        return Form.NORMAL;
    }

    /** Whether NFC leaves a character alone among others of which that is true. */
    private static boolean isStable(int point) {
        if (point < FIRST_MARK || point >= STABILITY.length) {
            return point < FIRST_MARK || (point >= FIRST_EMOJI && point <= LAST_EMOJI);
        }
        if (STABILITY[point] == 0) {
            boolean joinsAnother =
                    Nfc.isMark(point) || Character.UnicodeBlock.HANGUL_JAMO.equals(Character.UnicodeBlock.of(point));
            boolean stable = !joinsAnother && Normalizer.isNormalized(Character.toString(point), Normalizer.Form.NFC);
            STABILITY[point] = (byte) (stable ? 1 : -1);
        }
        return STABILITY[point] > 0;
    }

    /** The text in NFC, with a replacement character for whatever does not decode. */
    public static String normalized(byte[] bytes, int from, int to) {
        String text = new String(bytes, from, to - from, StandardCharsets.UTF_8);
        return form(bytes, from, to) == Form.NORMAL ? text : Nfc.normalize(text);
    }

    /** Whether the bytes spell a lower-case ASCII word, in any case. */
    static boolean spells(byte[] bytes, int from, int to, String word) {
        if (to - from != word.length()) {
            return false;
        }
        for (int at = from; at < to; at++) {
            int letter = bytes[at] >= 'A' && bytes[at] <= 'Z' ? bytes[at] + ('a' - 'A') : bytes[at];
            if (letter != word.charAt(at - from)) {
                return false;
            }
        }
        return true;
    }

    private static boolean continues(byte value) {
        return (value & 0xC0) == 0x80;
    }

    /** Text in quotes for a message, cut if it is long. */
    public static String quoted(String text) {
        return '"' + (text.length() > SHOWN_CHARACTERS ? text.substring(0, SHOWN_CHARACTERS) + "..." : text) + '"';
    }
}
