package dev.batchagg.catalyst;

import static java.util.Objects.requireNonNull;

import dev.batchagg.column.Batch;
import dev.batchagg.column.BytesVector;
import dev.batchagg.column.ColumnType;
import dev.batchagg.column.Decimals;
import dev.batchagg.column.DoubleVector;
import dev.batchagg.column.FixedPoint;
import dev.batchagg.column.NumberVector;
import dev.batchagg.column.Vector;
import java.util.Arrays;
import java.util.List;
import org.apache.spark.sql.catalyst.expressions.UnsafeRow;
import org.apache.spark.sql.catalyst.expressions.codegen.UnsafeRowWriter;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.Decimal;

/** Copies the rows of batches into Spark's format, with no code to generate however wide they are. For one thread. */
public final class SparkRows {
    private final DataType[] sparkTypes;
    private final ColumnType[] types;
    private final Overflow[] overflows;
    private final UnsafeRowWriter writer;
    private final Vector[] columns;
    // Whether each of a column's numbers is a long that Spark takes as it is.
    private final boolean[] arePlain;

    /** @param sparkTypes each of which has a {@link SparkTypes#verbatim} type */
    public SparkRows(List<DataType> sparkTypes, List<Overflow> overflows) {
        this.sparkTypes = sparkTypes.toArray(DataType[]::new);
        this.overflows = overflows.toArray(Overflow[]::new);
        types = sparkTypes.stream()
                .map(type -> requireNonNull(SparkTypes.verbatim(type)))
                .toArray(ColumnType[]::new);
        writer = new UnsafeRowWriter(types.length);
        columns = new Vector[types.length];
        arePlain = new boolean[types.length];
    }

    /** Takes the batch whose rows are asked for next. */
    public void start(Batch batch) {
        for (int column = 0; column < types.length; column++) {
            columns[column] = batch.column(column);
            arePlain[column] = columns[column] instanceof NumberVector numbers
                    && types[column].precision() <= Decimals.LONG_DIGITS
                    && FixedPoint.allFit(numbers, types[column]);
        }
    }

    /** Lets go of the batch. */
    public void finish() {
        Arrays.fill(columns, null);
    }

    /** The row holds until the next call. */
    public UnsafeRow row(int row) {
        writer.reset();
        writer.zeroOutNullBytes();
        for (int column = 0; column < types.length; column++) {
            Vector cells = columns[column];
            if (cells.isNull(row)) {
                writeNull(column);
            } else if (arePlain[column]) {
                writeLong(column, ((NumberVector) cells).unscaled()[row]);
            } else if (cells instanceof NumberVector numbers) {
                writeNumber(column, numbers, row);
            } else if (cells instanceof BytesVector bytes) {
                writer.write(column, bytes.data(), bytes.start(row), bytes.end(row) - bytes.start(row));
            } else if (types[column].kind() == ColumnType.Kind.FLOAT) {
                writer.write(column, (float) ((DoubleVector) cells).values()[row]);
            } else {
                writer.write(column, ((DoubleVector) cells).values()[row]);
            }
        }
        return writer.getRow();
    }

    /** Rows are compared by their bytes, and Spark keeps a wide decimal's room even for a null. */
    private void writeNull(int column) {
        ColumnType type = types[column];
        if (type.precision() > Decimals.LONG_DIGITS) {
            writer.write(column, (Decimal) null, type.precision(), type.scale());
        } else {
            writer.setNullAt(column);
        }
    }

    private void writeNumber(int column, NumberVector numbers, int row) {
        ColumnType type = types[column];
        if (!FixedPoint.fits(numbers, row, type)) {
            Long value = overflows[column].of(numbers.decimal(row), sparkTypes[column]);
            if (value == null) {
                writeNull(column);
            } else {
                writer.write(column, value.longValue());
            }
        } else if (type.precision() > Decimals.LONG_DIGITS) {
            Decimal value = Decimal.apply(numbers.decimal(row), type.precision(), type.scale());
            writer.write(column, value, type.precision(), type.scale());
        } else {
            long value = numbers.fitsAt(row, type.scale())
                    ? numbers.unscaledAt(row, type.scale())
                    : numbers.decimal(row).movePointRight(type.scale()).longValueExact();
            writeLong(column, value);
        }
    }

    private void writeLong(int column, long value) {
        switch (types[column].kind()) {
            case BOOLEAN -> writer.write(column, value != 0);
            case TINYINT -> writer.write(column, (byte) value);
            case SMALLINT -> writer.write(column, (short) value);
            case INT, DATE -> writer.write(column, (int) value);
            default -> writer.write(column, value);
        }
    }
}
