package dev.batchagg.io.text;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;

/** The first records from some point in a file, as one dialect splits them. Blank and broken ones are left out. */
final class FirstLines {
    static final int LINES = 100;

    /** Lines so long that fewer of them fill this are no titles, and a few show the shape of the rest. */
    private static final int BYTES = 4 << 20;

    private static final int FEWEST_LINES = 3;

    /** So many lines of one shape are more likely rows than titles. */
    private static final int TITLE_LINES = 3;

    /**
     * One record.
     *
     * @param filled its cells that are not empty
     * @param numbers its cells that start as numbers and dates do
     * @param endsEmpty whether its last field is empty
     */
    record Line(int start, int next, int width, int filled, int numbers, boolean endsEmpty) {
        /** A spreadsheet pads a title to the table's width, but with empty cells. */
        boolean isMostlyFilled() {
            return 2 * filled > width;
        }
    }

    private final List<Line> lines = new ArrayList<>();
    private final RecordSplitter splitter;

    FirstLines(Window window, int from, Dialect dialect) throws IOException {
        splitter = new RecordSplitter(window, dialect);
        int at = from;
        // Blank lines before the first of any substance are free, however many.
        for (int seen = 0; seen < LINES && (seen < FEWEST_LINES || at - from < BYTES) && window.has(at); ) {
            boolean whole = splitter.split(at);
            int next = window.nextLine(splitter.end());
            if (whole && !splitter.isBlank()) {
                int last = splitter.keptFields() - 1;
                lines.add(new Line(
                        at,
                        next,
                        splitter.fields(),
                        filled(splitter),
                        numbers(splitter),
                        splitter.cell(last).isEmpty()));
            }
            seen += whole && lines.isEmpty() && at - from < BYTES ? 0 : 1;
            at = next;
        }
    }

    /** A header whose only gap is its first cell counts as full, since pandas and R leave their index unnamed. */
    private static int filled(RecordSplitter record) {
        int filled = 0;
        for (int field = 0; field < record.keptFields(); field++) {
            filled += record.cell(field).isEmpty() ? 0 : 1;
        }
        return filled == record.fields() - 1 && record.cell(0).isEmpty() ? filled + 1 : filled;
    }

    private static int numbers(RecordSplitter record) {
        int numbers = 0;
        for (int field = 0; field < record.keptFields(); field++) {
            numbers += record.cell(field).startsAsNumber() ? 1 : 0;
        }
        return numbers;
    }

    /** Whether a line with gaps is the header of a fuller one below, which is then a row with a remark beside it. */
    boolean heads(Line upper, Line fuller) {
        List<Line> below = lines.subList(lines.indexOf(upper) + 1, lines.size());
        long alikeButForTheRemark = below.stream()
                .filter(line -> line.filled() <= upper.filled() && line.numbers() == fuller.numbers())
                .count();
        return upper.isMostlyFilled()
                && 2 * alikeButForTheRemark >= below.size()
                && (fuller.numbers() > upper.numbers() || below.indexOf(fuller) >= TITLE_LINES);
    }

    /** Whether a table goes on through this line, with as many numbers above, in and below it, or words that recur. */
    boolean liesAmongRows(int index) throws IOException {
        Line line = lines.get(index);
        if (index < 2 || !isLikeNext(index - 1) || !isLikeNext(index)) {
            return false;
        }
        if (line.numbers() > 0
                && index > TITLE_LINES
                && IntStream.range(index - TITLE_LINES, index).allMatch(this::isLikeNext)) {
            return true;
        }
        Set<String> above = words(lines.get(index - 1));
        for (Line below : lines.subList(index + 1, lines.size())) {
            if (!Collections.disjoint(above, words(below))) {
                return true;
            }
        }
        return false;
    }

    private boolean isLikeNext(int index) {
        Line line = lines.get(index);
        return index + 1 < lines.size()
                && line.isMostlyFilled()
                && line.width() == lines.get(index + 1).width()
                && line.numbers() == lines.get(index + 1).numbers();
    }

    /** Each with its field's position. */
    private Set<String> words(Line line) throws IOException {
        splitter.split(line.start());
        Set<String> words = new HashSet<>();
        for (int field = 0; field < splitter.keptFields(); field++) {
            Cell cell = splitter.cell(field);
            if (!cell.isEmpty() && !cell.startsAsNumber()) {
                words.add(field + ":" + cell.text());
            }
        }
        return words;
    }

    /** How many lines above this one could be the real header or its rows. None, unless this one could be a row. */
    int peersAbove(Line header) {
        int index = lines.indexOf(header);
        return (int) lines.stream()
                .limit(isLikeNext(index) ? index : 0)
                .filter(line -> line.width() == header.width() && line.isMostlyFilled())
                .count();
    }

    List<Line> lines() {
        return lines;
    }

    /** For each line, the most common width of the lines below it, or 0 for the last. Then that of them all. */
    int[] usualWidths() {
        int[] usual = new int[lines.size() + 1];
        Map<Integer, Integer> counts = new HashMap<>();
        int width = 0;
        int most = 0;
        for (int line = lines.size() - 1; line >= 0; line--) {
            usual[line] = width;
            int count = counts.merge(lines.get(line).width(), 1, Integer::sum);
            if (count >= most) {
                most = count;
                width = lines.get(line).width();
            }
        }
        usual[lines.size()] = width;
        return usual;
    }

    /** Whether there are lines from this one on, and each has so many fields and then an empty one. */
    boolean endInDelimiterAfter(int width, int first) {
        for (int line = first; line < lines.size(); line++) {
            if (lines.get(line).width() != width + 1 || !lines.get(line).endsEmpty()) {
                return false;
            }
        }
        return first < lines.size();
    }
}
