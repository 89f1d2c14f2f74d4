package dev.batchagg.io.text;

import dev.batchagg.column.ColumnType;
import dev.batchagg.column.NumberVector;
import dev.batchagg.io.input.ReadOptions;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Says which type most of each column's cells have, in a sample. */
final class LikelyTypes {
    /** In the order in which a cell is tried. A number may have either decimal mark. */
    private static final List<ColumnType> TYPES =
            List.of(ColumnType.NUMBER, ColumnType.NUMBER, ColumnType.DATE, ColumnType.TIMESTAMP, ColumnType.BOOLEAN);

    private final List<CellParser> parsers = new ArrayList<>();
    private final NumberVector parsed = new NumberVector(0);

    LikelyTypes(ReadOptions.Values values) {
        for (ColumnType type : TYPES) {
            boolean open = values.decimalMark() == null && parsers.size() == 1;
            parsers.add(new CellParser(open ? DecimalMarks.with(values, ',') : values, type));
        }
    }

    List<ColumnType> of(Sample sample, int width) throws IOException {
        int[][] counts = new int[width][TYPES.size() + 1];
        while (sample.next()) {
            for (int column = 0; column < width; column++) {
                count(sample.cell(column), counts[column]);
            }
        }
        return Arrays.stream(counts).map(LikelyTypes::mostCommon).toList();
    }

    /** Counts a cell that is not null under the first type that it fits, or else after them all. */
    private void count(Cell cell, int[] counts) {
        for (int type = 0; type < TYPES.size(); type++) {
            parsed.clear();
            if (cell.appendTo(parsers.get(type), parsed)) {
                counts[type] += parsed.isNull(0) ? 0 : 1;
                return;
            }
        }
        counts[TYPES.size()]++;
    }

    private static ColumnType mostCommon(int[] counts) {
        int half = Arrays.stream(counts).sum() / 2;
        int timestamps = total(counts, ColumnType.TIMESTAMP);
        if (total(counts, ColumnType.NUMBER) > half) {
            return ColumnType.NUMBER;
        }
        if (total(counts, ColumnType.DATE) + timestamps > half) {
            return timestamps > 0 ? ColumnType.TIMESTAMP : ColumnType.DATE;
        }
        return total(counts, ColumnType.BOOLEAN) > half ? ColumnType.BOOLEAN : ColumnType.STRING;
    }

    private static int total(int[] counts, ColumnType type) {
        return Arrays.stream(counts, TYPES.indexOf(type), TYPES.lastIndexOf(type) + 1)
                .sum();
    }
}
