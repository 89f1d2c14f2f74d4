package dev.batchagg.io.output;

import dev.batchagg.column.Batch;
import dev.batchagg.column.ColumnType;
import dev.batchagg.column.DoubleVector;
import dev.batchagg.column.Field;
import dev.batchagg.column.FixedPoint;
import dev.batchagg.column.ListVector;
import dev.batchagg.column.NumberVector;
import dev.batchagg.column.Vector;
import dev.batchagg.error.RefusedDataException;
import dev.batchagg.io.cell.CellText;
import dev.batchagg.io.cell.PortableTypes;
import dev.batchagg.io.format.BatchWriter;
import dev.batchagg.time.Instants;
import java.io.IOException;
import java.math.BigDecimal;
import java.time.ZoneId;
import java.util.List;
import org.jspecify.annotations.Nullable;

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
                // A fraction is rounded as in any double column, but a whole number may be an id.
                if (doubles.inFull(row) != null
                        && doubles.decimal(row).scale() == 0
                        && (Double.isInfinite(value) || new BigDecimal(value).compareTo(doubles.decimal(row)) != 0)) {
                    throw refusal(field, cells, row);
                }
            }
        } else if (cells instanceof NumberVector numbers
                && !PortableTypes.isSpelled(type)
                && !FixedPoint.allFit(numbers, type)) {
            for (int row = 0; row < cells.size(); row++) {
                if (!cells.isNull(row) && !FixedPoint.fits(numbers, row, type)) {
                    throw refusal(field, cells, row);
                }
            }
        }
    }

    private RefusedDataException refusal(Field field, Vector cells, int row) {
        ColumnType type = field.type();
        ColumnType roomier = type.isNumeric() ? roomier(cells, row, type) : null;
        String wayOut = roomier == null
                ? "Write"
                : "Declare the input's column with --types '" + inputColumn(field) + ":" + roomier + "', or write";
        String reason = Instants.isTime(type) && type.scale() > 0 ? " Spark has no type finer than microseconds." : "";
        return new RefusedDataException("Cannot write " + new CellText(zone).text(cells, row, type) + " in column \""
                + field.name() + "\": its type, " + type + ", cannot hold it exactly." + reason + " " + wayOut
                + " the value in full with --format csv.");
    }

    /** A type that can be declared and holds the cell, if there is one. */
    private static @Nullable ColumnType roomier(Vector cells, int row, ColumnType type) {
        if (cells instanceof NumberVector numbers && numbers.isInfinite(row)) {
            return null;
        }
        BigDecimal value = (cells instanceof NumberVector numbers
                        ? numbers.decimal(row)
                        : ((DoubleVector) cells).decimal(row))
                .stripTrailingZeros();
        int spare = ColumnType.MAX_PRECISION - Math.max(0, value.precision() - value.scale());
        int scale = Math.max(Math.max(0, value.scale()), Math.min(type.scale(), spare));
        return scale <= spare ? ColumnType.decimal(ColumnType.MAX_PRECISION, scale) : null;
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
