package dev.batchagg.dataset;

import dev.batchagg.job.Option;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.parser.ParseException;

/** A name in Spark's catalogue. Statements get it only in quotes. */
record TableName(List<String> parts) {
    static TableName parse(SparkSession spark, Option option, String text) {
        try {
            return new TableName(Seqs.list(spark.sessionState().sqlParser().parseMultipartIdentifier(text)));
        } catch (ParseException e) {
            throw option.invalid(text, "expected a name such as catalog.database.table, with odd parts in backticks.");
        }
    }

    TableName withSuffix(String suffix) {
        List<String> longer = new ArrayList<>(parts);
        longer.add(longer.remove(longer.size() - 1) + suffix);
        return new TableName(longer);
    }

    String quoted() {
        return parts.stream().map(ResultReader::quoted).collect(Collectors.joining("."));
    }

    @Override
    public String toString() {
        return String.join(".", parts);
    }
}
