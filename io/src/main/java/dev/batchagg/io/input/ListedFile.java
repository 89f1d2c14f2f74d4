package dev.batchagg.io.input;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A file and what its folders say about its rows.
 *
 * @param folderValues by key, from the outermost {@code key=value} folder inwards
 */
record ListedFile(InputFile file, Map<String, @Nullable String> folderValues) {}
