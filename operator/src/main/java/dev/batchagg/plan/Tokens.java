package dev.batchagg.plan;

import static java.util.Objects.requireNonNull;

import dev.batchagg.error.InvalidJobException;
import dev.batchagg.job.Option;
import dev.batchagg.plan.Term.Kind;
import java.math.BigDecimal;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * An expression cut into words, and spelled again for the SQL parser with each name and literal as a numbered stand-in.
 * The parser reserves hundreds of words, such as {@code time}, {@code user} and {@code index}, which are common names
 * of columns. This way it sees only the few that are ours.
 */
final class Tokens {
    private static final Set<String> KEYWORDS = Set.of("and", "or", "not", "in", "between", "like", "is");
    private static final Pattern WORD =
            Pattern.compile("(?<number>(?:\\d++\\.?\\d*+|\\.\\d++)(?:[eE][+-]?\\d++)?+(?![\\p{L}_]))"
                    + "|(?<name>[\\p{L}\\p{N}_][\\p{L}\\p{M}\\p{N}_.]*+)"
                    + "|(?<symbol>[<>!=]=|<>|[-+*/=<>(),])");

    private static final Pattern STAND_IN = Pattern.compile("w\\d+");

    /** Past any double's, and small enough that exact arithmetic on the number is quick. */
    private static final int MAX_DIGITS = 400;

    /** The parser recurses for each bracket, so the stack bounds how deep they go. */
    private static final int MAX_DEPTH = 64;

    private final Place start;
    private final List<Token> tokens = new ArrayList<>();

    /**
     * One word.
     *
     * @param kind null for a keyword or a symbol
     * @param quoted whether it cannot be a keyword
     */
    private record Token(@Nullable Kind kind, String text, boolean quoted, int offset) {
        boolean is(String word) {
            return !quoted && text.equalsIgnoreCase(word);
        }
    }

    Tokens(Option option, String source) {
        start = new Place(option, source, 0);
        Matcher word = WORD.matcher(source);
        int depth = 0;
        for (int at = 0; at < source.length(); ) {
            char first = source.charAt(at);
            if (Character.isWhitespace(first) || Character.isSpaceChar(first)) {
                at++;
            } else if (first == '\'' || first == '`' || first == '"') {
                at = readQuoted(source, at);
            } else if (word.region(at, source.length()).lookingAt()) {
                depth += first == '(' ? 1 : first == ')' ? -1 : 0;
                if (depth > MAX_DEPTH) {
                    throw start.at(at).invalid("brackets go more than " + MAX_DEPTH + " deep.");
                }
                tokens.add(token(word));
                at = word.end();
            } else {
                throw start.at(at)
                        .invalid("\"" + Character.toString(source.codePointAt(at))
                                + "\" has no meaning here. Put text in single quotes and odd names in backticks.");
            }
        }
    }

    private Token token(Matcher word) {
        String text = word.group();
        String lower = text.toLowerCase(Locale.ROOT);
        if (word.group("number") != null) {
            if (number(text) == null) {
                throw start.at(word.start()).invalid("this number is out of range.");
            }
            return new Token(Kind.NUMBER, text, false, word.start());
        }
        if (word.group("symbol") != null || KEYWORDS.contains(lower)) {
            return new Token(null, lower.equals("==") ? "=" : lower, false, word.start());
        }
        return switch (lower) {
            case "true", "false" -> new Token(Kind.BOOLEAN, lower, false, word.start());
            case "null" -> new Token(Kind.NULL, lower, false, word.start());
            default -> new Token(Kind.COLUMN, text, false, word.start());
        };
    }

    /** The number that text spells, or null if it spells none that can be worked with. */
    static @Nullable BigDecimal number(String text) {
        try {
            BigDecimal value = text.length() > MAX_DIGITS ? null : new BigDecimal(text.strip());
            return value == null || Math.abs((long) value.scale()) > MAX_DIGITS ? null : value;
        } catch (NumberFormatException e) {
            return null;
        }
    }

    private int readQuoted(String source, int open) {
        String quote = source.substring(open, open + 1);
        int close = source.indexOf(quote, open + 1);
        while (close >= 0 && source.startsWith(quote, close + 1)) {
            close = source.indexOf(quote, close + 2);
        }
        if (close < 0) {
            throw start.at(open).invalid("this quote is never closed.");
        }
        String text = source.substring(open + 1, close).replace(quote + quote, quote);
        int last = tokens.size() - 1;
        if (!quote.equals("'")) {
            tokens.add(new Token(Kind.COLUMN, text, true, open));
        } else if (is(last, "date") || is(last, "timestamp")) {
            tokens.set(last, new Token(Kind.TIME, text, true, tokens.get(last).offset));
        } else {
            tokens.add(new Token(Kind.TEXT, text, true, open));
        }
        return close + 1;
    }

    private boolean is(int index, String word) {
        return index >= 0 && index < tokens.size() && tokens.get(index).is(word);
    }

    /** Takes {@code as NAME} off the end, and returns the name. */
    String removeAlias() {
        int last = tokens.size() - 1;
        if (!is(last - 1, "as") || tokens.get(last).text.isEmpty() || tokens.get(last).kind == null) {
            throw place(tokens.size())
                    .invalid("end it with \"as NAME\" to name the column. Put an odd name in backticks.");
        }
        String name = tokens.get(last).text;
        tokens.subList(last - 1, last + 1).clear();
        return name;
    }

    /** What the parser reads. Each word has a line to itself, so that a line's number tells the word. */
    String sql() {
        StringBuilder sql = new StringBuilder();
        Deque<Boolean> inCall = new ArrayDeque<>();
        for (int index = 0; index < tokens.size(); index++) {
            if (is(index, "(")) {
                inCall.push(isName(index - 1) && !isKeywordHere(index - 1));
            } else if (is(index, ")")) {
                inCall.poll();
            }
            // The parser takes at most three arguments before FILTER, so a call's go as one, joined by an operator.
            boolean joinsArguments = is(index, ",") && Boolean.TRUE.equals(inCall.peek());
            // A slash that is alone on its line would end the statement, hence the space.
            sql.append(joinsArguments ? "||" : standIn(index)).append(" \n");
        }
        return sql.append(' ').toString();
    }

    private String standIn(int index) {
        Token token = tokens.get(index);
        if (token.kind == null || isKeywordHere(index)) {
            return token.text;
        }
        return token.kind == Kind.COLUMN ? "w" + index : "'w" + index + "'";
    }

    /** Elsewhere these words are names or literals. */
    private boolean isKeywordHere(int index) {
        boolean afterIs = is(index - 1, "is") || (is(index - 2, "is") && is(index - 1, "not"));
        return (afterIs && (is(index, "null") || is(index, "true") || is(index, "false")))
                || (is(index, "filter") && is(index - 1, ")"))
                || (is(index, "where") && is(index - 1, "(") && is(index - 2, "filter"))
                || (is(index, "escape") && is(index - 2, "like"))
                || (is(index, "distinct") && is(index - 1, "(") && isName(index + 1));
    }

    private boolean isName(int index) {
        return index >= 0 && index < tokens.size() && tokens.get(index).kind == Kind.COLUMN;
    }

    /** The name or literal behind a stand-in. The parser takes some keywords for names too, which is a mistake there. */
    Term term(String standIn, Place place) {
        if (!STAND_IN.matcher(standIn).matches()) {
            throw place.invalid("expected a name or a value here. A name that is a keyword goes in backticks.");
        }
        int index = Integer.parseInt(standIn.substring(1));
        Token token = tokens.get(index);
        return new Term(requireNonNull(token.kind), token.text, List.of(), place(index));
    }

    int size() {
        return tokens.size();
    }

    /** Where a word starts, or the end of the text if there are fewer words. */
    Place place(int index) {
        return start.at(
                index >= 0 && index < tokens.size()
                        ? tokens.get(index).offset
                        : start.source().length());
    }

    /** The error for a word that does not belong where it is. */
    InvalidJobException unexpected(int index) {
        if (index < 0 || index >= tokens.size()) {
            return place(index).invalid("it ends too soon.");
        }
        boolean mayBeOddName = index > 0 && tokens.get(index - 1).kind == Kind.COLUMN && tokens.get(index).kind != null;
        return place(index)
                .invalid("\"" + tokens.get(index).text + "\" cannot come here."
                        + (mayBeOddName ? " A name with spaces goes in backticks." : ""));
    }
}
