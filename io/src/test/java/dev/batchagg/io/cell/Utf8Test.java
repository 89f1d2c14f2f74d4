package dev.batchagg.io.cell;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.batchagg.column.BytesVector;
import java.io.ByteArrayOutputStream;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class Utf8Test {
    private static final List<String> PIECES = List.of("a", "sixteen of ASCII", "é", "語", "🗼");

    /** Each end of each range that UTF-8 tells apart. */
    private static final byte[] EDGES = HexFormat.of().parseHex("007f808f909fa0bfc0c1c2dfe0e1ecedeeeff0f1f3f4f5ff");

    @Test
    void agreesWithTheJdkOnEveryKindOfSequence() {
        for (int digits = 0; digits < Math.pow(EDGES.length, 4); digits++) {
            byte[] bytes = new byte[4];
            for (int at = 0, rest = digits; at < bytes.length; at++, rest /= EDGES.length) {
                bytes[at] = EDGES[rest % EDGES.length];
            }
            assertThat(Utf8.isValid(bytes, 0, bytes.length))
                    .as(() -> HexFormat.of().formatHex(bytes))
                    .isEqualTo(decodes(bytes));
        }
    }

    @Test
    void aColumnIsValidOnlyIfEachCellIs() {
        Random random = new Random(1);
        for (int attempt = 0; attempt < 20_000; attempt++) {
            byte[] bytes = mostlyText(random);
            BytesVector cells = new BytesVector();
            boolean eachDecodes = true;
            for (int from = 0, to; from < bytes.length; from = to) {
                to = Math.min(bytes.length, from + random.nextInt(120));
                cells.append(bytes, from, to);
                eachDecodes &= decodes(Arrays.copyOfRange(bytes, from, to));
            }
            assertThat(Utf8.isValid(cells, 0))
                    .as(() -> HexFormat.of().formatHex(bytes))
                    .isEqualTo(eachDecodes);
        }
    }

    private static byte[] mostlyText(Random random) {
        ByteArrayOutputStream text = new ByteArrayOutputStream();
        for (int piece = random.nextInt(20); piece > 0; piece--) {
            if (random.nextInt(30) == 0) {
                text.write(EDGES[random.nextInt(EDGES.length)]);
            } else {
                text.writeBytes(PIECES.get(random.nextInt(PIECES.size())).getBytes(UTF_8));
            }
        }
        return text.toByteArray();
    }

    private static boolean decodes(byte[] bytes) {
        return Arrays.equals(new String(bytes, UTF_8).getBytes(UTF_8), bytes);
    }
}
