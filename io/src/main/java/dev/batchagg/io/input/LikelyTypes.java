package dev.batchagg.io.input;

import dev.batchagg.column.ColumnType;
import dev.batchagg.io.input.SourceColumn.Typing;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.apache.hadoop.conf.Configuration;

/** What the untyped columns seem to hold, by a vote among the samples of the largest files. */
final class LikelyTypes {
    /** Enough that one odd file does not decide. */
    private static final int VOTERS = 5;

    private LikelyTypes() {}

    static List<ColumnType> of(List<SourceColumn> columns, List<Source> sources, Configuration hadoop) {
        int[] votes = new int[columns.size()];
        int[] votesForText = new int[columns.size()];
        List<ColumnType> types =
                new ArrayList<>(columns.stream().map(SourceColumn::type).toList());
        Set<Layout> satisfied = new HashSet<>();
        List<Source> largestFirst = sources.stream()
                .sorted(Comparator.comparingLong(
                        source -> -source.table().file().length()))
                .toList();
        for (Source source : largestFirst) {
            Layout layout = source.layout();
            int[] open = (satisfied.contains(layout) ? IntStream.empty() : layout.columns())
                    .filter(column -> columns.get(column).typing() == Typing.UNTYPED
                            && layout.isOwn(layout.position(column))
                            && votes[column] < VOTERS)
                    .toArray();
            if (open.length == 0) {
                satisfied.add(layout);
                continue;
            }
            List<ColumnType> sample = sample(source.table(), hadoop);
            for (int column : open) {
                ColumnType type = sample.get(layout.position(column));
                if (type.equals(ColumnType.STRING)) {
                    // A file with no rows says nothing.
                    votesForText[column] += source.table().estimatedRows() > 0 ? 1 : 0;
                } else {
                    types.set(column, join(types.get(column), type));
                }
                votes[column]++;
            }
        }
        return IntStream.range(0, types.size())
                .mapToObj(column -> 2 * votesForText[column] > votes[column] ? ColumnType.STRING : types.get(column))
                .toList();
    }

    private static ColumnType join(ColumnType known, ColumnType next) {
        ColumnType common = known.equals(ColumnType.STRING) ? next : Widening.common(known, next);
        if (common != null) {
            return common;
        }
        return known.isNumeric() && next.isNumeric() ? ColumnType.DOUBLE : known;
    }

    private static List<ColumnType> sample(TableFile table, Configuration hadoop) {
        try {
            return table.likelyTypes(hadoop);
        } catch (IOException e) {
            throw ReadFailures.explain(table.file(), e, hadoop);
        }
    }
}
