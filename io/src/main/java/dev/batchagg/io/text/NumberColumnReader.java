package dev.batchagg.io.text;

import ch.randelshofer.fastdoubleparser.JavaDoubleParser;
import ch.randelshofer.fastdoubleparser.JavaFloatParser;
import dev.batchagg.column.ColumnType;
import dev.batchagg.column.Decimals;
import dev.batchagg.column.DoubleVector;
import dev.batchagg.column.NumberVector;
import dev.batchagg.column.Vector;
import dev.batchagg.io.cell.CellOptions;
import dev.batchagg.io.cell.CellParser;
import dev.batchagg.io.cell.MarkWitness;
import dev.batchagg.io.cell.NumberCells;
import org.jspecify.annotations.Nullable;

/** Appends runs of {@link PlainNumbers} to a column of any numeric type. */
final class NumberColumnReader extends CellColumnReader {
    /** At such a scale, every long is within a float's range. */
    private static final int SAFE_FLOAT_SCALE = 19;
    /** The scale of a number that could be a group of thousands. */
    private static final int GROUP_DIGITS = 3;

    private final ColumnType type;
    private final Dialect dialect;
    private final char mark;
    private final PlainNumbers plain;
    private final NumberCells cells;
    private final Misfits misfits;
    // Only where the decimal mark is still open: each cell must then show its own.
    private final @Nullable CellParser withComma;
    private final DecimalMarks marks;

    NumberColumnReader(Rows rows, Dialect dialect, ColumnType type, CellOptions values, Misfits misfits) {
        super(rows, type, values, misfits);
        this.type = type;
        this.dialect = dialect;
        this.misfits = misfits;
        mark = CellParser.mark(values);
        plain = new PlainNumbers(dialect.quote(), mark);
        cells = new NumberCells(type, mark, values.nullValues());
        withComma = values.decimalMark() == null ? new CellParser(values.withDecimalMark(','), type) : null;
        marks = new DecimalMarks(values);
    }

    @Override
    void read(int column, Vector target) {
        int count = rows.chunkSize();
        int common = plain.read(rows, column);
        boolean doubtsPoints = withComma != null && dialect.delimiter() == ';';
        if (doubtsPoints || cells.hasMarkers() || (type.kind() != ColumnType.Kind.NUMBER && !type.isFloating())) {
            common = screen(count, doubtsPoints ? GROUP_DIGITS : PlainNumbers.OTHER);
        }
        if (common != PlainNumbers.OTHER && target instanceof NumberVector numbers) {
            appendValues(0, count, common, numbers);
            return;
        }
        short[] scales = plain.scales();
        for (int row = 0; row < count; row++) {
            int first = row;
            while (row < count && scales[row] != PlainNumbers.OTHER) {
                row++;
            }
            if (row > first) {
                appendRun(first, row, column, target);
            }
            if (row < count) {
                readCell(row, column, target);
            }
        }
    }

    /** Gives cells an exact type's scale, and leaves to the parser those that are doubtful, null or out of range. */
    private int screen(int count, int doubtfulScale) {
        long[] values = plain.values();
        short[] scales = plain.scales();
        boolean exact = type.kind() != ColumnType.Kind.NUMBER && !type.isFloating();
        boolean all = exact;
        for (int row = 0; row < count; row++) {
            int scale = scales[row];
            if (scale == PlainNumbers.OTHER
                    || scale == doubtfulScale
                    || cells.isMarker(values[row], scale)
                    || (exact && !cells.fitsByRaising(values[row], scale))) {
                scales[row] = PlainNumbers.OTHER;
                all = false;
            } else if (exact) {
                values[row] = Decimals.raise(values[row], type.scale() - scale);
                scales[row] = (short) type.scale();
            }
        }
        return all ? type.scale() : PlainNumbers.OTHER;
    }

    private void appendRun(int first, int last, int column, Vector target) {
        if (target instanceof DoubleVector doubles) {
            for (int row = first; row < last; row++) {
                appendFloating(row, column, doubles);
            }
            return;
        }
        NumberVector numbers = (NumberVector) target;
        int at = appendValues(first, last, plain.scales()[first], numbers);
        if (type.kind() == ColumnType.Kind.NUMBER) {
            System.arraycopy(plain.scales(), first, numbers.scales(), at, last - first);
        }
    }

    private int appendValues(int first, int last, int scale, NumberVector target) {
        int at = target.extend(last - first, scale);
        System.arraycopy(plain.values(), first, target.unscaled(), at, last - first);
        return at;
    }

    private void appendFloating(int row, int column, DoubleVector target) {
        boolean single = type.kind() == ColumnType.Kind.FLOAT;
        double quick = plain.toFloating(row, single);
        if (!Double.isNaN(quick)) {
            target.append(quick);
        } else if (mark == '.'
                && plain.values()[row] != 0
                && !(single && Math.abs(plain.scales()[row]) > SAFE_FLOAT_SCALE)) {
            Cell cell = rows.cell(row, column);
            int length = cell.to() - cell.from();
            target.append(
                    single
                            ? JavaFloatParser.parseFloat(cell.bytes(), cell.from(), length)
                            : JavaDoubleParser.parseDouble(cell.bytes(), cell.from(), length));
        } else {
            readCell(row, column, target);
        }
    }

    @Override
    CellParser parserFor(int batchRow, Cell cell) {
        if (withComma != null) {
            MarkWitness.Evidence evidence = marks.evidence(cell);
            if (evidence == MarkWitness.Evidence.COMMA) {
                return withComma;
            }
            if (evidence == MarkWitness.Evidence.DOUBTFUL_COMMA
                    || (evidence == MarkWitness.Evidence.DOUBTFUL_POINT && dialect.delimiter() == ';')) {
                throw misfits.ambiguous(batchRow, cell);
            }
        }
        return super.parserFor(batchRow, cell);
    }
}
