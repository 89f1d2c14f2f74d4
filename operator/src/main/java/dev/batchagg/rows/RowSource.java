package dev.batchagg.rows;

import dev.batchagg.io.input.DirtyRows;
import dev.batchagg.io.input.SplitReader;
import org.jspecify.annotations.Nullable;

/** What the source of a batch can say about its rows. Columns are positions among all of the input's. */
public interface RowSource {
    DirtyRows dirty();

    /** The column to blame for a dirty row, or {@link DirtyRows#NO_COLUMN}. */
    int dirtyColumn(int row);

    String fileName();

    long position(int row);

    /** A cell as text, or null if it is null or unreadable. */
    @Nullable
    String cell(int row, int column);

    /** The text of a row that could not be split, else null. */
    @Nullable
    String raw(int row);

    static RowSource of(SplitReader reader) {
        return new RowSource() {
            @Override
            public DirtyRows dirty() {
                return reader.dirty();
            }

            @Override
            public int dirtyColumn(int row) {
                return reader.dirtyColumn(row);
            }

            @Override
            public String fileName() {
                return reader.fileName();
            }

            @Override
            public long position(int row) {
                return reader.position(row);
            }

            @Override
            public @Nullable String cell(int row, int column) {
                return reader.cell(row, column);
            }

            @Override
            public @Nullable String raw(int row) {
                return reader.raw(row);
            }
        };
    }
}
