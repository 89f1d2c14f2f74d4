package dev.batchagg.io.text;

import static org.assertj.core.api.Assertions.assertThat;

import dev.batchagg.column.ColumnType;
import dev.batchagg.column.Vector;
import dev.batchagg.io.cell.CellOptions;
import dev.batchagg.io.cell.CellParser;
import dev.batchagg.io.decode.Limits;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.nio.file.Path;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class NumberColumnReaderTest {
    private static final int ROWS = 8000;

    @TempDir
    Path folder;

    private static String number(Random random) {
        StringBuilder text = new StringBuilder(random.nextInt(3) == 0 ? "-" : "");
        digits(random, text);
        if (random.nextInt(3) > 0) {
            digits(random, text.append('.'));
        }
        return random.nextInt(4) == 0
                ? text + List.of("e%d", "E%+03d").get(random.nextInt(2)).formatted(random.nextInt(-60, 60))
                : text.toString();
    }

    private static void digits(Random random, StringBuilder text) {
        text.append("0".repeat(random.nextInt(4) == 0 ? random.nextInt(9) : 0));
        for (int count = random.nextInt(random.nextInt(3) > 0 ? 4 : 20); count >= 0; count--) {
            text.append(random.nextInt(10));
        }
    }

    private List<String> read(List<String> cells, CellOptions values, ColumnType type) throws IOException {
        String content = cells.stream().map(cell -> cell + ";1\n").collect(Collectors.joining("", "v;w\n", ""));
        TextTable table = TextTable.of(folder, content).with(values);
        // Each batch's first cell chooses the loop for the rest, so small batches try every loop on every cell.
        table.with(Limits.DEFAULTS, 7);
        return table.read(table.open("v"), Long.MAX_VALUE, type).stream()
                .map(row -> row.get(0))
                .toList();
    }

    @Test
    void agreesWithBigDecimalAndTheJdk() throws IOException {
        Random random = new Random(1);
        List<String> cells = Stream.generate(() -> number(random)).limit(ROWS).toList();
        CellOptions values = CellOptions.DEFAULTS.withDecimalMark('.');
        List<String> exact = read(cells, values, ColumnType.NUMBER);
        List<String> doubles = read(cells, values, ColumnType.DOUBLE);
        for (int row = 0; row < ROWS; row++) {
            String cell = cells.get(row);
            BigDecimal value = new BigDecimal(exact.get(row));
            assertThat(value)
                    .as(cell)
                    .isEqualByComparingTo(new BigDecimal(cell, new MathContext(38, RoundingMode.HALF_EVEN)));
            assertThat(value.scale() == 0).as(cell).isEqualTo(cell.matches("-?\\d+"));
            assertThat(doubles.get(row)).as(cell).isEqualTo(String.valueOf(Double.parseDouble(cell) + 0.0));
        }
    }

    @Test
    void agreesWithTheParserOnDamagedNumbers() throws IOException {
        Random random = new Random(2);
        List<String> cells = new ArrayList<>();
        while (cells.size() < ROWS) {
            StringBuilder cell = new StringBuilder(number(random));
            if (random.nextBoolean()) {
                cell.setCharAt(random.nextInt(cell.length()), ".,-+/:xeé".charAt(random.nextInt(9)));
            }
            cells.add(
                    random.nextInt(20) == 0
                            ? List.of("", "-", ".5", "-.5", "5.", ".", "-0").get(random.nextInt(7))
                            : cell.toString());
        }
        for (char mark : ".,".toCharArray()) {
            CellOptions values =
                    new CellOptions(mark == '.' ? List.of("-7", "3.0") : List.of(), mark, ZoneOffset.UTC, null, "|");
            List<String> written =
                    cells.stream().map(cell -> cell.replace('.', mark)).toList();
            List<String> someQuoted = written.stream()
                    .map(cell -> random.nextInt(4) == 0 ? '"' + cell + '"' : cell)
                    .toList();
            for (ColumnType type : List.of(
                    ColumnType.NUMBER,
                    ColumnType.INT,
                    ColumnType.BIGINT,
                    ColumnType.decimal(9, 3),
                    ColumnType.decimal(38, 20),
                    ColumnType.FLOAT)) {
                CellParser parser = new CellParser(values, type);
                Vector parsed = Vector.of(type);
                List<String> actual = read(someQuoted, values, type);
                for (int row = 0; row < ROWS; row++) {
                    String cell = written.get(row);
                    String expected = parser.append(cell, parsed) ? TextTable.show(parsed, row) : "wrong_type:" + cell;
                    assertThat(byValue(actual.get(row)))
                            .as("%s as %s", cell, type)
                            .isEqualTo(byValue(expected));
                }
            }
        }
    }

    /** Zeros at the end of a long fraction may or may not be kept. */
    private static Object byValue(String shown) {
        return Character.isDigit(shown.charAt(shown.length() - 1)) && !shown.startsWith("wrong")
                ? new BigDecimal(shown).stripTrailingZeros()
                : shown;
    }
}
