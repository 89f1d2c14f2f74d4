package dev.batchagg.aggregate.moments;

import static dev.batchagg.aggregate.Folding.bind;
import static dev.batchagg.aggregate.Folding.result;
import static dev.batchagg.column.ColumnType.STRING;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.batchagg.column.BytesVector;
import java.util.List;
import java.util.Random;
import java.util.TreeSet;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class ExtremeBytesTest {
    private static final List<String> PIECES = List.of("\0", "a", "é", "seven b", "eight by");

    @Property(seed = "1", tries = 200)
    void findsTheExtremesOfTextsThatStartAlike(@ForAll long seed) {
        Random random = new Random(seed);
        BytesVector cells = new BytesVector();
        TreeSet<String> texts = new TreeSet<>();
        for (int row = 1 + random.nextInt(30); row > 0; row--) {
            String text = random.ints(random.nextInt(1, 4), 0, PIECES.size())
                    .mapToObj(PIECES::get)
                    .collect(joining());
            cells.appendNull();
            cells.append(text);
            texts.add(text);
        }

        assertThat(result(bind("min", STRING), cells)).isEqualTo(texts.first());
        assertThat(result(bind("max", STRING), cells)).isEqualTo(texts.last());
    }
}
