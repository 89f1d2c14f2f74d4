package dev.batchagg.kernel;

import dev.batchagg.aggregate.Aggregation;
import dev.batchagg.aggregate.DistinctFold;
import dev.batchagg.aggregate.Fold;
import dev.batchagg.aggregate.Holistic;
import dev.batchagg.aggregate.Measure;
import dev.batchagg.column.ColumnType;
import dev.batchagg.values.Question;
import dev.batchagg.values.ValueShape;
import java.util.ArrayList;
import java.util.List;

/** Inputs whose values are all needed, and the measures that need them. */
final class KeptValues implements Question {
    /** What a value takes in a fold that lists values, beside its own size: its cell and its group, and again in the result. */
    private static final int LISTED_BYTES = 48;

    /** The inputs that make a value, and then its weight if it has one. Measures with one source share the work. */
    record Source(List<Integer> inputs, boolean weighted) {
        static Source of(Measure measure) {
            return measure.aggregation() instanceof Holistic holistic
                    ? new Source(
                            measure.inputs().subList(0, holistic.columns() + (holistic.isWeighted() ? 1 : 0)),
                            holistic.isWeighted())
                    : new Source(measure.inputs().subList(0, 1), false);
        }
    }

    final List<Integer> inputs;
    /** The positions of the measures that are {@link #aggregations}. */
    final List<Integer> measures = new ArrayList<>();

    final List<Holistic> aggregations = new ArrayList<>();
    /** The positions of the measures that are {@link #folds}. */
    final List<Integer> foldMeasures = new ArrayList<>();
    /** The positions of the states that read these values, and nothing else. */
    final List<Integer> states = new ArrayList<>();

    private final ValueShape type;
    private final List<Fold<?>> folds = new ArrayList<>();
    private boolean needsDistinct;
    private boolean needsMode;
    private boolean needsMiddle;
    private boolean countsRepeats;
    private long foldBytes;
    private int lists;

    KeptValues(Source source, List<ColumnType> allInputs) {
        inputs = source.inputs();
        type = new ValueShape(inputs.stream().map(allInputs::get).toList(), source.weighted());
    }

    void add(int measure, Aggregation aggregation) {
        if (aggregation instanceof DistinctFold distinct) {
            foldMeasures.add(measure);
            folds.add(distinct.fold());
            foldBytes += BlockLayout.emptyBytes(distinct.fold());
            lists += distinct.resultType().isList() ? 1 : 0;
            return;
        }
        Holistic holistic = (Holistic) aggregation;
        measures.add(measure);
        aggregations.add(holistic);
        needsDistinct |= holistic.needsDistinct();
        needsMode |= holistic.needsMode();
        needsMiddle |= holistic.needsMiddle();
        countsRepeats |= !holistic.ignoresRepeats();
    }

    /** Whether a value that a group has had may be left out. */
    boolean ignoresRepeats() {
        return !countsRepeats;
    }

    /** The most that the folds' states and the values in the results take, given the size of all values. */
    long resultBytes(int groups, long rows, long valueBytes) {
        boolean picksText = needsMode && type.columns().get(0).isBytes();
        return groups * foldBytes + lists * (rows * LISTED_BYTES + valueBytes) + (picksText ? valueBytes / 2 : 0);
    }

    @Override
    public ValueShape type() {
        return type;
    }

    @Override
    public boolean needsDistinct() {
        return needsDistinct;
    }

    @Override
    public boolean needsMode() {
        return needsMode;
    }

    @Override
    public boolean needsMiddle() {
        return needsMiddle;
    }

    @Override
    public List<Fold<?>> folds() {
        return folds;
    }

    @Override
    public int rankCount() {
        return aggregations.size();
    }

    @Override
    public long rank(int index, long count) {
        return aggregations.get(index).rank(count);
    }
}
