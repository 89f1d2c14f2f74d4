package dev.batchagg.sql.source;

import dev.batchagg.catalyst.SparkCells;
import dev.batchagg.catalyst.SparkTypes;
import dev.batchagg.io.storage.Storage;
import dev.batchagg.io.text.VerbatimText;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.spark.sql.catalyst.csv.CSVOptions;
import org.apache.spark.sql.catalyst.csv.UnivocityParser;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.GenericInternalRow;
import org.apache.spark.sql.execution.FileSourceScanExec;
import org.apache.spark.sql.execution.datasources.DataSourceStrategy$;
import org.apache.spark.sql.execution.datasources.PartitionedFile;
import org.apache.spark.sql.execution.datasources.csv.CSVFileFormat;
import org.apache.spark.sql.internal.SQLConf;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;
import scala.Function1;

/**
 * The columns that a scan reads from CSV files, under options that leave a plain line its plain meaning.
 *
 * @param positions where a line has each column that is not a folder's
 */
record CsvColumns(List<ScanColumn> wanted, List<Integer> positions, VerbatimText.Form form, CSVOptions options)
        implements SplitFormat {

    /** Each of these is followed here, or bears only on cells and lines that Spark reads, or on which files there are. */
    private static final Set<String> KNOWN_OPTIONS = Set.of("""
            header sep delimiter quote escape nullvalue multiline encoding charset mode dateformat timestampformat
            timestampntzformat timezone enabledatetimeparsingfallback unescapedquotehandling inferschema samplingratio
            preferdate compression path paths basepath recursivefilelookup pathglobfilter modifiedbefore modifiedafter
            """.strip().split("\\s+", -1));

    private static final List<String> DELIMITERS = List.of(",", ";", "|", "\t", "\u0001");

    /** Spark knows a compressed file by its extension. */
    private static final Pattern UNCOMPRESSED = Pattern.compile("(?i)[^.]*|.*\\.(csv|tsv|psv|txt|tbl|dat)");

    private static final List<String> LINE_SETTINGS =
            List.of("textinputformat.record.delimiter", "mapreduce.input.linerecordreader.line.maxlength");

    static boolean canRead(FileSourceScanExec scan) {
        if (scan.relation().fileFormat().getClass() != CSVFileFormat.class
                || !FileScan.options(scan).keySet().stream()
                        .allMatch(name -> KNOWN_OPTIONS.contains(name.toLowerCase(Locale.ROOT)))) {
            return false;
        }
        CSVOptions options = optionsOf(scan);
        StructType line = scan.relation().dataSchema();
        return !options.multiLine()
                && options.charset().equalsIgnoreCase("UTF-8")
                && DELIMITERS.contains(options.delimiter())
                && options.quote() == '"'
                && (options.escape() == '"' || options.escape() == '\\')
                && options.nullValue() != null
                && line.size() > 0
                && line.size() < options.maxColumns()
                && Stream.of(line.fieldNames()).noneMatch(options.columnNameOfCorruptRecord()::equalsIgnoreCase);
    }

    /** The conditions in the order that Spark tests them: first those that its reader takes. */
    static List<Expression> inSparksOrder(FileSourceScanExec scan, List<Expression> conditions) {
        boolean pushes = scan.conf().csvFilterPushDown();
        return conditions.stream()
                .sorted(Comparator.comparing(condition -> !pushes
                        || DataSourceStrategy$.MODULE$
                                .translateFilter(condition, false)
                                .isEmpty()))
                .toList();
    }

    private static CSVOptions optionsOf(FileSourceScanExec scan) {
        SQLConf settings = scan.conf();
        return new CSVOptions(
                scan.relation().options(),
                settings.csvColumnPruning(),
                settings.sessionLocalTimeZone(),
                settings.columnNameOfCorruptRecord());
    }

    /** A column that Spark reads can make it drop a row or fail, so ours must read them all. An interval is no number. */
    static SplitFormat of(FileSourceScanExec scan, List<ScanColumn> wanted, Configuration hadoop) {
        StructType line = scan.relation().dataSchema();
        List<Integer> positions = wanted.stream()
                .filter(column -> column.isInFiles() && column.type().equals(SparkTypes.of(column.sparkType())))
                .map(column -> line.fieldIndex(column.name()))
                .toList();
        if (positions.size() < scan.requiredSchema().size()
                || LINE_SETTINGS.stream().anyMatch(name -> hadoop.get(name) != null)) {
            return (split, task) -> null;
        }
        CSVOptions options = optionsOf(scan);
        VerbatimText.Form form = new VerbatimText.Form(
                options.delimiter().charAt(0), options.escape(), options.nullValue(), line.size());
        return new CsvColumns(wanted, positions, form, options);
    }

    @Override
    public @Nullable CsvSplit open(PartitionedFile split, Reading task) throws IOException {
        if (!UNCOMPRESSED.matcher(split.toPath().getName()).matches() || !isAsListed(split, task.hadoop())) {
            return null;
        }
        UnivocityParser parser = new UnivocityParser(new StructType(), options);
        List<VerbatimText.Column> columns = new ArrayList<>();
        for (ScanColumn column : wanted) {
            if (column.isInFiles()) {
                SparkCells cells = new SparkCells(column.type());
                Function1<String, Object> converter = parser.makeConverter(column.name(), column.sparkType(), true);
                columns.add(new VerbatimText.Column(
                        positions.get(columns.size()),
                        column.type(),
                        cells.vector(),
                        text -> convert(text, converter, cells)));
            }
        }
        try {
            VerbatimText text = new VerbatimText(SplitFormat.fileOf(split), form, columns, task.hadoop());
            return new CsvSplit(split, text, columns, this, task);
        } catch (FileNotFoundException forSpark) {
            return null;
        }
    }

    /** A session keeps its listings, and Spark reads a file as it is now. */
    private static boolean isAsListed(PartitionedFile split, Configuration hadoop) throws IOException {
        FileStatus now = Storage.status(Storage.fileSystem(split.toPath(), hadoop), split.toPath());
        return now != null && now.getLen() == split.fileSize();
    }

    private static boolean convert(String text, Function1<String, Object> converter, SparkCells cells) {
        Object value;
        try {
            value = converter.apply(text);
        } catch (Exception malformed) {
            // Spark's reader gets the line, and does what the mode says.
            return false;
        }
        cells.append(new GenericInternalRow(new Object[] {value}), 0);
        return true;
    }
}
