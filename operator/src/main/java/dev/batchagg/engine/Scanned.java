package dev.batchagg.engine;

import dev.batchagg.io.publish.StagedFile;
import dev.batchagg.rows.RowCounts;
import java.util.List;

/** What the map stage made of the input's rows. */
public record Scanned(RowCounts counts, List<String> warnings, List<StagedFile> badData, Grouped groups) {}
