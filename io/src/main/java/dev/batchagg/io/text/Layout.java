package dev.batchagg.io.text;

import java.io.Serializable;

/**
 * How a file's text is arranged.
 *
 * @param headerLine the header's line, from 1, or 0 if the job names the fields
 * @param linesLikeRows how many lines above the header might belong to the table
 * @param start where in the text the rows start
 * @param endsInDelimiter whether a row may have one empty field more than the header
 */
record Layout(Dialect dialect, Header header, int headerLine, int linesLikeRows, long start, boolean endsInDelimiter)
        implements Serializable {
    int width() {
        return header.width();
    }

    Layout with(Header shared) {
        return new Layout(dialect, shared, headerLine, linesLikeRows, start, endsInDelimiter);
    }
}
