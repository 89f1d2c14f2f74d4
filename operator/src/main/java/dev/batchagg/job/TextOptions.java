package dev.batchagg.job;

import static java.util.Objects.requireNonNull;

import dev.batchagg.column.ColumnType;
import dev.batchagg.io.input.ReadOptions;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The shape of delimited files, and how their cells are read. */
public record TextOptions(Job job) {
    public static final Option DELIMITER = Option.text(
            "delimiter",
            "CHAR",
            "What separates fields; \\t and \\001 work. Left out, it is found: a comma, semicolon, tab or bar.");
    public static final Option QUOTE = Option.text("quote", "CHAR|none", "What encloses a field.")
            .orElse(String.valueOf(ReadOptions.Text.DEFAULTS.quote()));
    public static final Option ESCAPE = Option.text(
            "escape",
            "CHAR",
            "What comes before a quote within quotes, such as \\ in files from Spark. Left out, such a quote is doubled.");
    public static final Option ENCODING = Option.text(
            "encoding",
            "NAME",
            "The character set, such as windows-1252. Left out, it is UTF-8 or what a byte-order mark says.");
    public static final Option SKIP_LINES = Option.of(
            "skip-lines",
            Option.Kind.COUNT,
            "N",
            "How many lines come before the header. Left out, the header is looked for.");
    public static final Option SKIP_FOOTER = Option.of(
                    "skip-footer", Option.Kind.COUNT, "N", "How many lines to leave out at the end of each file.")
            .orElse("0");
    public static final Option COLUMNS =
            Option.texts("columns", "COL[:TYPE],...", "Names the fields of files without a header.");
    public static final Option ALLOW_SHORT_ROWS =
            Option.toggle("allow-short-rows", "Keeps rows that end early, with nulls for their last fields.");
    public static final Option NULL_VALUE =
            Option.texts("null-value", "TEXT", "One more way to write null, in every column.");
    public static final Option DECIMAL_MARK = Option.choice(
            "decimal-mark",
            List.of(".", ","),
            "What comes before a number's fraction. Left out, each file's numbers tell.");

    static final List<Option> ALL = List.of(
            DELIMITER,
            QUOTE,
            ESCAPE,
            ENCODING,
            SKIP_LINES,
            SKIP_FOOTER,
            COLUMNS,
            ALLOW_SHORT_ROWS,
            NULL_VALUE,
            DECIMAL_MARK);

    public ReadOptions.Text shape() {
        Character delimiter = character(DELIMITER);
        Character quote = "none".equalsIgnoreCase(job.value(QUOTE)) ? null : character(QUOTE);
        if (delimiter != null && delimiter.equals(quote)) {
            throw DELIMITER.invalid(delimiter.toString(), "it is also the quote. --quote sets another.");
        }
        return new ReadOptions.Text(
                delimiter,
                quote,
                character(ESCAPE),
                encoding(),
                lines(SKIP_LINES),
                requireNonNull(lines(SKIP_FOOTER)),
                columns(new HashMap<>()),
                job.isOn(ALLOW_SHORT_ROWS));
    }

    /** The types that {@code --columns} declares. */
    public Map<String, ColumnType> columnTypes() {
        Map<String, ColumnType> types = new LinkedHashMap<>();
        columns(types);
        return types;
    }

    public List<String> nullValues() {
        return job.values(NULL_VALUE);
    }

    public @Nullable Character decimalMark() {
        return character(DECIMAL_MARK);
    }

    private List<String> columns(Map<String, ColumnType> types) {
        List<String> names = new ArrayList<>();
        for (String list : job.values(COLUMNS)) {
            names.addAll(Declarations.names(COLUMNS, list, types));
        }
        return names;
    }

    private @Nullable String encoding() {
        String name = job.value(ENCODING);
        try {
            return name == null ? null : Charset.forName(name).name();
        } catch (IllegalArgumentException e) {
            throw ENCODING.invalid(String.valueOf(name), "expected a name such as UTF-8, UTF-16LE or windows-1252.");
        }
    }

    private @Nullable Integer lines(Option option) {
        Long count = job.count(option);
        return count == null ? null : Integer.valueOf((int) Math.min(count, Integer.MAX_VALUE));
    }

    private @Nullable Character character(Option option) {
        String written = job.value(option);
        if (written == null) {
            return null;
        }
        String text = written.length() == 1 ? written : unescape(written);
        if (text.length() != 1 || text.equals("\n") || text.equals("\r")) {
            throw option.invalid(
                    written, "expected one character that ends no line, or an escape such as \\t or \\001.");
        }
        return text.charAt(0);
    }

    private static String unescape(String written) {
        if (written.equalsIgnoreCase("tab")) {
            return "\t";
        }
        if (written.matches("\\\\(u\\p{XDigit}{4}|x\\p{XDigit}{2})")) {
            return Character.toString(Integer.parseInt(written.substring(2), 16));
        }
        return written.matches("\\\\([t\\\\]|[0-7]{1,3})") ? written.translateEscapes() : written;
    }
}
