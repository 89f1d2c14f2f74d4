package dev.batchagg.condition;

import dev.batchagg.column.Batch;
import dev.batchagg.column.ListVector;
import dev.batchagg.column.Vector;
import java.util.Arrays;
import java.util.List;

/** Evaluates a condition on batches, a column at a time. For one thread. */
public final class Evaluator {
    private final Node root;
    private byte[] truths = new byte[0];

    Evaluator(Condition condition) {
        root = compile(condition);
    }

    /** Writes one truth for each row. */
    interface Node {
        void evaluate(Batch batch, byte[] truths);
    }

    /** Each row's {@link Truth}, valid until the next call. The array may be longer than the batch. */
    public byte[] evaluate(Batch batch) {
        if (truths.length < batch.rows()) {
            truths = new byte[batch.rows()];
        }
        root.evaluate(batch, truths);
        return truths;
    }

    /** Writes the rows for which the condition is true, in order, and returns how many there are. */
    public int select(Batch batch, int[] rows) {
        byte[] results = evaluate(batch);
        int count = 0;
        for (int row = 0; row < batch.rows(); row++) {
            rows[count] = row;
            count += Truth.count(results[row]);
        }
        return count;
    }

    private static Node compile(Condition condition) {
        if (condition instanceof Condition.Constant constant) {
            return (batch, out) -> Arrays.fill(out, 0, batch.rows(), constant.truth());
        }
        if (condition instanceof Condition.And and) {
            return junction(and.operands(), Truth.TRUE);
        }
        if (condition instanceof Condition.Or or) {
            return junction(or.operands(), Truth.FALSE);
        }
        if (condition instanceof Condition.Not not) {
            Node operand = compile(not.operand());
            return (batch, out) -> {
                operand.evaluate(batch, out);
                negate(out, 0, batch.rows());
            };
        }
        if (condition instanceof Condition.IsNull isNull) {
            return (batch, out) -> findNulls(batch.column(isNull.column()), batch.rows(), out);
        }
        if (condition instanceof Condition.Match match) {
            ColumnTester tester = new ColumnTester(match.test());
            return (batch, out) -> tester.test(batch.column(match.column()), batch.rows(), out);
        }
        return new ColumnComparer((Condition.Compare) condition);
    }

    /** AND is true of no operands, and OR false. */
    private static Node junction(List<Condition> operands, byte ofNone) {
        List<Evaluator> evaluators = operands.stream().map(Evaluator::new).toList();
        return (batch, out) -> {
            Arrays.fill(out, 0, batch.rows(), ofNone);
            for (Evaluator operand : evaluators) {
                if (ofNone == Truth.TRUE) {
                    and(out, operand.evaluate(batch), batch.rows());
                } else {
                    or(out, operand.evaluate(batch), batch.rows());
                }
            }
        };
    }

    private static void and(byte[] out, byte[] operand, int rows) {
        for (int row = 0; row < rows; row++) {
            out[row] &= operand[row];
        }
    }

    private static void or(byte[] out, byte[] operand, int rows) {
        for (int row = 0; row < rows; row++) {
            out[row] |= operand[row];
        }
    }

    static void negate(byte[] truths, int from, int to) {
        for (int row = from; row < to; row++) {
            truths[row] = Truth.not(truths[row]);
        }
    }

    private static void findNulls(Vector column, int rows, byte[] out) {
        for (int row = 0; row < rows; row++) {
            out[row] = Truth.of(column instanceof ListVector lists ? lists.values(row) == 0 : column.isNull(row));
        }
    }
}
