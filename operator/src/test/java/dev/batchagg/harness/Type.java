package dev.batchagg.harness;

import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.OffsetDateTime;
import java.util.List;
import java.util.function.Function;

/** The types of generated columns, with the Java values that stand for them and their spelling in each format. */
enum Type {
    STRING("string", "'string'", "binary %s (STRING)", text -> text),
    BOOLEAN("boolean", "'boolean'", "boolean %s", Boolean::valueOf),
    INT("int", "'int'", "int32 %s", Integer::valueOf),
    BIGINT("bigint", "'long'", "int64 %s", Long::valueOf),
    FLOAT("float", "'float'", "float %s", Float::valueOf),
    DOUBLE("double", "'double'", "double %s", Double::valueOf),
    MONEY(
            "decimal(12,2)",
            "{'type':'bytes','logicalType':'decimal','precision':12,'scale':2}",
            "int64 %s (DECIMAL(12,2))",
            BigDecimal::new),
    WIDE_DECIMAL(
            "decimal(38,10)",
            "{'type':'bytes','logicalType':'decimal','precision':38,'scale':10}",
            "binary %s (DECIMAL(38,10))",
            BigDecimal::new),
    DATE("date", "{'type':'int','logicalType':'date'}", "int32 %s (DATE)", LocalDate::parse),
    TIMESTAMP(
            "timestamp",
            "{'type':'long','logicalType':'timestamp-micros'}",
            "int64 %s (TIMESTAMP(MICROS,true))",
            text -> OffsetDateTime.parse(text).toInstant()),
    /** Numbers at any scale, in undeclared text. */
    NUMBER("", "", "", BigDecimal::new),
    /** Whole numbers of any size, in undeclared text. */
    DIGITS("", "", "", BigDecimal::new),
    STRINGS(
            "",
            "{'type':'array','items':'string'}",
            "group %s (LIST) { repeated group list { required binary element (STRING); } }",
            text -> List.of(text.split("\\|", -1)));

    /** For {@code --types}; empty if the column is not declared. */
    final String declaration;

    final String avro;
    final String parquet;

    @SuppressWarnings("ImmutableEnumChecker") // The parsers hold no state.
    private final Function<String, Object> parser;

    Type(String declaration, String avro, String parquet, Function<String, Object> parser) {
        this.declaration = declaration;
        this.avro = avro.replace('\'', '"');
        this.parquet = parquet;
        this.parser = parser;
    }

    Object parse(String cell) {
        return cell.isEmpty() ? null : parser.apply(cell);
    }

    boolean isOnlyInText() {
        return avro.isEmpty();
    }
}
