package dev.batchagg.io.input;

import dev.batchagg.error.InvalidJobException;
import dev.batchagg.io.avro.AvroFormat;
import dev.batchagg.io.parquet.ParquetFormat;
import dev.batchagg.io.text.TextFormat;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.Locale;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataInputStream;

/** Tells a file's format. Each format's classes are loaded only once a file has it. */
final class Formats {
    /** Enough for a signature and the byte after it. */
    private static final int HEAD_BYTES = 5;

    private static final Map<String, String> FOREIGN = Map.of(
            "PK\u0003\u0004", "a ZIP archive or an Excel workbook",
            "\u00D0\u00CF\u0011\u00E0", "an Excel workbook",
            "%PDF-", "a PDF document",
            "\u00FD7zXZ", "an xz archive",
            "7z\u00BC\u00AF'", "a 7-Zip archive");

    private Formats() {}

    static TableFile open(InputFile file, ReadOptions options, Configuration hadoop) throws IOException {
        String name = options.format() == null ? detect(file, hadoop) : options.format();
        FileFormat format = switch (name) {
            case "avro" -> new AvroFormat();
            case "parquet" -> new ParquetFormat();
            case "csv", "tsv" -> new TextFormat();
            default ->
                throw new InvalidJobException(
                        "Invalid --input-format \"" + name + "\": use csv, tsv, parquet or avro.");
        };
        return format.open(file, options, hadoop);
    }

    private static String detect(InputFile file, Configuration hadoop) throws IOException {
        String head;
        try (FSDataInputStream in = file.open(hadoop)) {
            head = new String(in.readNBytes(HEAD_BYTES), StandardCharsets.ISO_8859_1);
        }
        String name = file.path().toLowerCase(Locale.ROOT);
        if (head.startsWith("Obj\u0001")) {
            return "avro";
        }
        if (hasSignature(head, "PAR1") || name.endsWith(".parquet") || name.endsWith(".parq")) {
            return "parquet";
        }
        if (name.endsWith(".avro")) {
            return "avro";
        }
        if (head.startsWith("ORC") && (name.endsWith(".orc") || hasSignature(head, "ORC"))) {
            throw foreign(file, "an ORC file");
        }
        FOREIGN.forEach((signature, kind) -> {
            if (head.startsWith(signature)) {
                throw foreign(file, kind);
            }
        });
        return "csv";
    }

    /** A header can start with the same letters, but not go on with a control character. */
    private static boolean hasSignature(String head, String letters) {
        if (!head.startsWith(letters) || head.length() == letters.length()) {
            return false;
        }
        char next = head.charAt(letters.length());
        return next < ' ' && !Character.isWhitespace(next) && next != '\u0001';
    }

    private static InvalidJobException foreign(InputFile file, String kind) {
        return new InvalidJobException("Cannot read " + file.name() + ": it is " + kind
                + ". Save it as CSV, TSV, Parquet or Avro, or name only the files to read with --input.");
    }
}
