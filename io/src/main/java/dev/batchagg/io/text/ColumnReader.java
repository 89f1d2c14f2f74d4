package dev.batchagg.io.text;

import dev.batchagg.column.ColumnType;
import dev.batchagg.column.Vector;
import dev.batchagg.error.InvalidJobException;
import dev.batchagg.error.RefusedDataException;
import dev.batchagg.io.input.ReadOptions;

/**
 * Converts the cells of a chunk to one type, a column at a time. This class takes any cell; its subclasses are quicker
 * with the usual ones, and bring the rest here.
 */
class ColumnReader {
    /** The no-break space of the single-byte encodings, which groups thousands in much of Europe. */
    private static final byte LEGACY_SPACE = (byte) 0xA0;

    final Rows rows;
    private final ColumnType type;
    private final CellParser parser;
    private final Misfits misfits;

    /** What to do about a cell that is not what it should be. */
    interface Misfits {
        /** Takes a cell that does not fit its type, by its row in the batch. */
        void wrongType(int row);

        RefusedDataException undecodable(int row, Cell cell);

        InvalidJobException ambiguous(int row, Cell cell);
    }

    ColumnReader(Rows rows, ColumnType type, ReadOptions.Values values, Misfits misfits) {
        this.rows = rows;
        this.type = type;
        this.misfits = misfits;
        parser = new CellParser(values, type);
    }

    /** Appends the chunk's cells of one column of the file. */
    void read(int column, Vector target) {
        for (int row = 0; row < rows.chunkSize(); row++) {
            readCell(row, column, target);
        }
    }

    final void readCell(int row, int column, Vector target) {
        Cell cell = rows.cell(row, column);
        int batchRow = rows.chunkStart() + row;
        if (cell.isEmpty()) {
            target.appendNull();
        } else if (!cell.appendTo(parserFor(batchRow, cell), target)) {
            if (type.scalar().isBytes() || (!cell.isUtf8() && hasLegacySpace(cell))) {
                throw misfits.undecodable(batchRow, cell);
            }
            misfits.wrongType(batchRow);
        }
    }

    CellParser parserFor(int batchRow, Cell cell) {
        return parser;
    }

    private static boolean hasLegacySpace(Cell cell) {
        for (int at = cell.from(); at < cell.to(); at++) {
            if (cell.bytes()[at] == LEGACY_SPACE) {
                return true;
            }
        }
        return false;
    }
}
