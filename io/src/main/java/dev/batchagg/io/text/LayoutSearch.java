package dev.batchagg.io.text;

import static java.util.Objects.requireNonNull;

import dev.batchagg.error.RefusedDataException;
import dev.batchagg.io.input.ReadOptions;
import dev.batchagg.io.text.FirstLines.Line;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Finds a file's header and delimiter together, in its first lines. */
final class LayoutSearch {
    /** The line that Excel reads and some exports write, such as {@code sep=;}. */
    private static final Pattern DELIMITER_HINT =
            Pattern.compile("\uFEFF?\"?sep=(\\p{ASCII})\"?", Pattern.CASE_INSENSITIVE);

    private static final int LONGEST_HINT = 16;

    private static final Pattern DIVIDING_COMMA = Pattern.compile("\\D,|,\\D");
    /** Some dozens of usual rows. */
    private static final int COMMA_SAMPLE_BYTES = 4096;

    /** A line that could be the header, with the number of the job's names that it holds. */
    private record Candidate(Dialect dialect, FirstLines among, Line line, int names, boolean asWideAsRows) {
        /** Among the lines that one delimiter gives, where the earlier wins a tie. */
        boolean beats(Candidate other) {
            int order = compareNamesAndWidth(other);
            return order != 0
                    ? order > 0
                    : line.filled() > other.line.filled() && !(asWideAsRows && among.heads(other.line, line));
        }

        /** Between delimiters the earlier line comes before the fuller, or decimal commas would pass for delimiters. */
        boolean beatsOtherDelimiter(Candidate other, boolean commasMayBeDecimal) {
            boolean bothSplit = line.width() > 1 && other.line.width() > 1;
            if (names + other.names == 0 && !bothSplit && line.start() == other.line.start()) {
                // A delimiter that the file lacks makes every line as wide as the next, which shows nothing.
                return line.width() > other.line.width();
            }
            int order = compareNamesAndWidth(other);
            if (order == 0 && bothSplit && asWideAsRows) {
                order = line.start() == other.line.start() && commasMayBeDecimal
                        ? Boolean.compare(other.dialect.delimiter() == ',', dialect.delimiter() == ',')
                        : Integer.compare(other.line.start(), line.start());
            }
            return order != 0 ? order > 0 : line.filled() > other.line.filled();
        }

        private int compareNamesAndWidth(Candidate other) {
            return names != other.names
                    ? Integer.compare(names, other.names)
                    : Boolean.compare(asWideAsRows, other.asWideAsRows);
        }
    }

    private final Window window;
    private final ReadOptions.Text options;
    private final NamedColumns named;
    private String delimiters;
    private int start;
    private int skippedLines;

    LayoutSearch(Window window, ReadOptions options, NamedColumns named) {
        this.window = window;
        this.options = options.text();
        this.named = named;
        String name = window.stream().file().path().toLowerCase(Locale.ROOT);
        boolean tabs = "tsv".equals(options.format())
                || name.substring(name.lastIndexOf('/') + 1).contains(".tsv");
        delimiters = tabs ? "\t,;|" : ",;\t|";
    }

    /** The layout, which has no columns if the file has no text. */
    Layout find() throws IOException {
        int skip = Objects.requireNonNullElse(options.skipLines(), 0);
        for (; skippedLines < skip && window.has(start); skippedLines++) {
            start = window.discard(window.nextLine(window.lineEnd(start)));
        }
        int end = window.lineEnd(start);
        Matcher hint = DELIMITER_HINT.matcher(
                new String(window.bytes(), start, Math.min(end - start, LONGEST_HINT), StandardCharsets.UTF_8));
        if (hint.matches()) {
            delimiters = hint.group(1);
            start = window.nextLine(end);
            skippedLines++;
        }
        delimiters = options.delimiter() == null ? delimiters : String.valueOf(options.delimiter());
        return options.columns().isEmpty() ? withHeader() : withoutHeader();
    }

    private Layout withoutHeader() throws IOException {
        int width = options.columns().size();
        requireWithinLimit(width);
        Header header = new Header(options.columns().stream()
                .map(name -> name.getBytes(StandardCharsets.UTF_8))
                .toList());
        if (width > 1 && delimiters.length() > 1 && commasMayBeDecimal(start)) {
            // The earlier wins a tie, and "a;1,5" has two fields either way.
            delimiters = "\t;,|";
        }
        Layout best = null;
        long nearest = Long.MAX_VALUE;
        for (int i = 0; i < delimiters.length() && nearest > 0; i++) {
            Dialect dialect = Dialect.of(delimiters.charAt(i), options);
            FirstLines first = new FirstLines(window, start, dialect);
            boolean endsInDelimiter = first.endInDelimiterAfter(width, 0);
            int usual =
                    endsInDelimiter ? width : first.usualWidths()[first.lines().size()];
            // Of two that are equally near, one that splits the lines at all is the likelier.
            long distance =
                    usual == 0 ? Integer.MAX_VALUE : 2L * Math.abs(usual - width) + (usual == 1 && width > 1 ? 1 : 0);
            if (distance < nearest) {
                nearest = distance;
                best = new Layout(dialect, header, 0, 0, window.offset(start), endsInDelimiter);
            }
        }
        return requireNonNull(best);
    }

    private boolean commasMayBeDecimal(int from) throws IOException {
        window.has(from + COMMA_SAMPLE_BYTES);
        int length = Math.min(window.limit() - from, COMMA_SAMPLE_BYTES);
        return !DIVIDING_COMMA
                .matcher(new String(window.bytes(), from, length, StandardCharsets.ISO_8859_1))
                .find();
    }

    private Layout withHeader() throws IOException {
        Candidate best = null;
        for (int i = 0; i < delimiters.length() && (best == null || !isBeyondDoubt(best)); i++) {
            Candidate candidate = bestLine(Dialect.of(delimiters.charAt(i), options));
            if (candidate != null
                    && (best == null
                            || candidate.beatsOtherDelimiter(
                                    best, commasMayBeDecimal(best.line().next())))) {
                best = candidate;
            }
        }
        if (best != null) {
            return layout(best);
        }
        Dialect dialect = Dialect.of(delimiters.charAt(0), options);
        for (int at = start; window.has(at); at = window.discard(window.nextLine(window.lineEnd(at)))) {
            int end = window.lineEnd(at);
            if (!dialect.isBlank(window.bytes(), at, end)) {
                throw new RefusedDataException(
                        "Cannot find a header in " + window.stream().file().name()
                                + ": the quoting of its first lines is broken. See --quote, --escape and --skip-lines.");
            }
        }
        return new Layout(dialect, new Header(List.of()), 0, 0, 0, false);
    }

    private boolean isBeyondDoubt(Candidate best) {
        Line line = best.line();
        return best.names() == named.size()
                && best.asWideAsRows()
                && line.start() == start
                && line.filled() > 1
                && best.names() > 0;
    }

    private @Nullable Candidate bestLine(Dialect dialect) throws IOException {
        FirstLines first = new FirstLines(window, start, dialect);
        RecordSplitter splitter = new RecordSplitter(window, dialect);
        int[] usual = first.usualWidths();
        int count = options.skipLines() == null
                ? first.lines().size()
                : Math.min(1, first.lines().size());
        Candidate best = null;
        for (int index = 0; index < count; index++) {
            Line line = first.lines().get(index);
            int width = line.width();
            boolean asWide = usual[index] == width
                    || (usual[index] == width - 1 && line.endsEmpty())
                    || (usual[index] > 1 && usual[index] < width && options.allowShortRows())
                    || first.endInDelimiterAfter(width, index + 1);
            if (best == null || new Candidate(dialect, first, line, named.size(), asWide).beats(best)) {
                splitter.split(line.start());
                Candidate candidate = new Candidate(dialect, first, line, named.countIn(splitter), asWide);
                // A row may spell one of the job's names by chance.
                if (best == null || (candidate.beats(best) && (candidate.names() > 1 || !first.liesAmongRows(index)))) {
                    best = candidate;
                }
            }
        }
        return best;
    }

    private Layout layout(Candidate header) throws IOException {
        Line line = header.line();
        FirstLines rows = new FirstLines(window, line.next(), header.dialect());
        // A delimiter after the last name makes no column, if the rows have no field for it.
        boolean strayDelimiter =
                line.endsEmpty() && rows.usualWidths()[rows.lines().size()] == line.width() - 1;
        int width = strayDelimiter ? line.width() - 1 : line.width();
        requireWithinLimit(width);
        RecordSplitter splitter = new RecordSplitter(window, header.dialect());
        splitter.split(line.start());
        List<byte[]> cells = new ArrayList<>(width);
        for (int field = 0; field < width; field++) {
            cells.add(splitter.cell(field).copy());
        }
        int lineNumber = skippedLines + 1;
        for (int at = start; at < line.start(); at = window.nextLine(window.lineEnd(at))) {
            lineNumber++;
        }
        boolean endsInDelimiter = strayDelimiter || rows.endInDelimiterAfter(width, 0);
        return new Layout(
                header.dialect(),
                new Header(cells),
                lineNumber,
                header.among().peersAbove(line),
                window.offset(line.next()),
                endsInDelimiter);
    }

    private void requireWithinLimit(int width) {
        if (width > Limits.COLUMNS) {
            throw new RefusedDataException(String.format(
                    Locale.ROOT,
                    "Cannot read %s: it has %,d columns, and the limit is %,d.",
                    window.stream().file().name(),
                    width,
                    Limits.COLUMNS));
        }
    }
}
