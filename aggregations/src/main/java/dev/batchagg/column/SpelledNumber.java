package dev.batchagg.column;

import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.util.regex.Pattern;

/** Finds the number that a text cell spells, if any, for ordering and comparing keys. */
public final class SpelledNumber {
    /** Longer text is no number, which bounds the time that a cell can take. */
    private static final int MAX_LENGTH = 400;

    private static final Pattern NUMBER = Pattern.compile("[+-]?(\\d+(\\.\\d*)?|\\.\\d+)([eE][+-]?\\d{1,3})?");

    private final NumberVector value = new NumberVector(0);

    /** Holds the last number found, as its only cell. */
    public NumberVector value() {
        return value;
    }

    public boolean parse(byte[] text, int from, int to) {
        boolean signed = from < to && (text[from] == '-' || text[from] == '+');
        long unscaled = 0;
        int digits = 0;
        int point = -1;
        for (int i = signed ? from + 1 : from; i < to; i++) {
            byte next = text[i];
            if (next >= '0' && next <= '9' && digits < Decimals.LONG_DIGITS) {
                unscaled = unscaled * 10 + (next - '0');
                digits++;
            } else if (next == '.' && point < 0) {
                point = i;
            } else {
                boolean mayGoOn = next == 'e' || next == 'E' || digits == Decimals.LONG_DIGITS;
                return digits > 0 && mayGoOn && parseRare(text, from, to);
            }
        }
        value.clear();
        value.append(signed && text[from] == '-' ? -unscaled : unscaled, point < 0 ? 0 : to - point - 1);
        return digits > 0;
    }

    private boolean parseRare(byte[] text, int from, int to) {
        if (to - from > MAX_LENGTH) {
            return false;
        }
        String cell = new String(text, from, to - from, StandardCharsets.US_ASCII);
        if (!NUMBER.matcher(cell).matches()) {
            return false;
        }
        value.clear();
        value.append(new BigDecimal(cell));
        return true;
    }
}
