package dev.batchagg.io.output;

import dev.batchagg.column.Batch;
import dev.batchagg.column.ColumnType;
import dev.batchagg.column.DoubleVector;
import dev.batchagg.column.Field;
import dev.batchagg.column.ListVector;
import dev.batchagg.column.NumberVector;
import dev.batchagg.column.Vector;
import dev.batchagg.error.RefusedDataException;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.ZoneId;
import java.util.List;

/** Stops a value that its type cannot hold from reaching a typed file, where it would wrap or be rounded. */
final class FittingWriter implements BatchWriter {
    private final BatchWriter writer;
    private final List<Field> fields;
    private final ZoneId zone;

    FittingWriter(BatchWriter writer, List<Field> fields, ZoneId zone) {
        this.writer = writer;
        this.fields = fields;
        this.zone = zone;
    }

    @Override
    public void write(Batch batch) throws IOException {
        for (int column = 0; column < fields.size(); column++) {
            check(fields.get(column), batch.column(column));
        }
        writer.write(batch);
    }

    private void check(Field field, Vector cells) {
        ColumnType type = field.type().scalar();
        if (cells instanceof ListVector lists) {
            check(new Field(field.name(), type), lists.elements());
        } else if (cells instanceof DoubleVector doubles && doubles.hasCellsInFull()) {
            for (int row = 0; row < cells.size(); row++) {
                double value = doubles.values()[row];
                if (doubles.inFull(row) != null
                        && (Double.isInfinite(value) || new BigDecimal(value).compareTo(doubles.decimal(row)) != 0)) {
                    throw refusal(field, cells, row);
                }
            }
        } else if (cells instanceof NumberVector numbers) {
            checkExact(field, numbers);
        }
    }

    private void checkExact(Field field, NumberVector numbers) {
        ColumnType type = field.type();
        long largest = type.largestUnscaled();
        long least = (type.kind() == ColumnType.Kind.DECIMAL && largest < Long.MAX_VALUE) ? -largest : -largest - 1;
        for (int row = 0; row < numbers.size(); row++) {
            boolean fits = numbers.fitsAt(row, type.scale())
                    ? numbers.unscaledAt(row, type.scale()) >= least && numbers.unscaledAt(row, type.scale()) <= largest
                    : fitsSlowly(numbers, row, type);

            if (!fits) {
                throw refusal(field, numbers, row);
            }
        }
    }

    private static boolean fitsSlowly(NumberVector numbers, int row, ColumnType type) {
        if (numbers.isInfinite(row)) {
            return false;
        }
        BigDecimal value = numbers.decimal(row);
        BigDecimal scaled = value.setScale(type.scale(), RoundingMode.DOWN);
        return scaled.compareTo(value) == 0
                && (type.kind() == ColumnType.Kind.DECIMAL
                        ? scaled.precision() <= type.precision()
                        : scaled.unscaledValue().bitLength() <= 64 - Long.numberOfLeadingZeros(type.largestUnscaled()));
    }

    private RefusedDataException refusal(Field field, Vector cells, int row) {
        ColumnType type = field.type();
        String wayOut = type.isNumeric() && type.precision() < ColumnType.MAX_PRECISION
                ? "Declare the input's column with --types '" + inputColumn(field) + ":decimal(38,0)', or write"
                : "Write";
        return new RefusedDataException("Cannot write " + new CellText(zone).text(cells, row, type) + " in column \""
                + field.name() + "\": its type, " + type + ", cannot hold it exactly. " + wayOut
                + " the value in full with --format csv.");
    }

    /** The column behind a sum, minimum or maximum, as its name tells. */
    private static String inputColumn(Field result) {
        String column = result.name().replaceFirst("^(sum|min|max)_|_(sum|min|max)$", "");
        return column.equals(result.name()) ? "COLUMN" : column;
    }

    @Override
    public long bytes() {
        return writer.bytes();
    }

    @Override
    public void close() throws IOException {
        writer.close();
    }
}
