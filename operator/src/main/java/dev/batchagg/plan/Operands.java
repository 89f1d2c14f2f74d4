package dev.batchagg.plan;

import dev.batchagg.column.ColumnType;
import dev.batchagg.condition.CellTest;
import dev.batchagg.condition.Condition;

/** The columns that a condition can name: those of the input, or those of the result. */
interface Operands {
    /** The column that a name means. Throws {@link InvalidJobException} if there is none. */
    int find(String name);

    /** What the column, or each element of it, is read as unless a comparison asks for something else. */
    ColumnType type(int column);

    /** Whether the column is undeclared text, which can be read as any type. */
    boolean isUntyped(int column);

    /** Where a batch has the column as this type, or as a list of it. */
    Condition.Operand read(int column, ColumnType type);

    /** Puts a test of numbers to a column of text. */
    Condition matchAsNumber(int column, CellTest test);
}
