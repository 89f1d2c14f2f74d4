package dev.batchagg.system;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;

/** A published result, in a form that is equal when all its numbers are: CSV has each double's shortest spelling. */
record Result(List<String> rows, List<String> badRows, Map<String, Long> counts) {
    static Result in(java.nio.file.Path outputFolder) throws IOException {
        return in(FileSystem.getLocal(new Configuration()).getRaw(), new Path(outputFolder.toUri()));
    }

    static Result in(FileSystem files, Path outputFolder) throws IOException {
        Path result = new Path(outputFolder, "result");
        assertThat(files.exists(new Path(result, "_SUCCESS")))
                .as("_SUCCESS in %s", result)
                .isTrue();
        JsonNode summary = new ObjectMapper().readTree(text(files, new Path(result, "_summary.json")));
        Map<String, Long> counts = new TreeMap<>();
        for (String count : List.of("rows_read", "rows_used", "rows_dirty", "rows_null", "rows_filtered", "groups")) {
            counts.put(count, summary.required(count).asLong());
        }
        // Each run reads its own copy of the input, so the file's name is left out.
        List<String> badRows = records(files, new Path(outputFolder, "result_baddata")).stream()
                .map(row -> row.replaceFirst(",[^,]*events-\\d+\\.csv,", ",,"))
                .sorted()
                .toList();
        return new Result(records(files, result), badRows, counts);
    }

    /** The records of all the files that a reader would see, without their headers. */
    private static List<String> records(FileSystem files, Path folder) throws IOException {
        List<String> records = new ArrayList<>();
        for (FileStatus file : files.listStatus(folder, path -> !path.getName().matches("[_.].*"))) {
            text(files, file.getPath())
                    .replace("two\nlines", "two lines")
                    .lines()
                    .skip(1)
                    .forEach(records::add);
        }
        Collections.sort(records);
        return records;
    }

    private static String text(FileSystem files, Path file) throws IOException {
        try (InputStream in = files.open(file)) {
            return new String(in.readAllBytes(), StandardCharsets.UTF_8);
        }
    }
}
