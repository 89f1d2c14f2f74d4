package dev.batchagg.io.text;

import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The first records from some point in a file, as one dialect splits them. Blank and broken ones are left out. */
final class FirstLines {
    static final int LINES = 100;

    /** Lines so long that fewer of them fill this are no titles, and a few show the shape of the rest. */
    private static final int BYTES = 4 << 20;

    private static final int FEWEST_LINES = 3;

    /**
     * One record.
     *
     * @param filled its cells that are not empty
     * @param endsEmpty whether its last field is empty
     */
    record Line(int start, int next, int width, int filled, boolean endsEmpty) {}

    private final List<Line> lines = new ArrayList<>();

    FirstLines(Window window, int from, Dialect dialect) throws IOException {
        RecordSplitter splitter = new RecordSplitter(window, dialect);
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
