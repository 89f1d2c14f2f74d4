package dev.batchagg.expression.predicate;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class LikeTesterTest {
    private static final List<String> LETTERS = List.of("a", "b", "c", "\0", "\1", "д", "ф", "🗼");
    private static final List<String> PATTERN_PARTS = List.of("a", "b", "\0", "д", "ф", "🗼", "%", "%", "_");

    @Test
    void agreesWithARegularExpressionOnCellsOfSeveralWords() {
        Random random = new Random(1);
        for (int attempt = 0; attempt < 20_000; attempt++) {
            String cell = text(random, LETTERS, 40);
            String pattern = "%" + text(random, PATTERN_PARTS, 6) + (random.nextBoolean() ? "%" : "");
            // The cell lies between two others, whose bytes must not count.
            byte[] data = ("ab" + cell + "abababab").getBytes(UTF_8);

            assertThat(new LikeTester(new CellTest.Like(pattern, null)).passes(data, 2, data.length - Long.BYTES))
                    .as("%s like %s", cell, pattern)
                    .isEqualTo(cell.matches(pattern.replaceAll("%+", ".*").replace('_', '.')));
        }
    }

    private static String text(Random random, List<String> parts, int longest) {
        return random.ints(random.nextInt(longest), 0, parts.size())
                .mapToObj(parts::get)
                .collect(joining());
    }
}
