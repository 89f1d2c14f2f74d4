package dev.batchagg.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.util.function.Function;
import org.junit.jupiter.api.Test;

class ProgressTest {
    private static String shown(Function<PrintStream, Progress> kind) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        Progress progress = kind.apply(new PrintStream(bytes, true, StandardCharsets.UTF_8));
        progress.update("read", 0.5);
        progress.update("read", 0.501);
        progress.update("read", 1);
        progress.end("read");
        return bytes.toString(StandardCharsets.UTF_8);
    }

    @Test
    void theBarIsRedrawnWhenItChangesAndThenWiped() {
        assertThat(shown(ProgressBar::new).split("\r"))
                .containsExactly(
                        "[###############---------------] 50% read",
                        "[##############################] 100% read", " ".repeat(42));
    }

    @Test
    void toolsGetALineForEachChange() {
        assertThat(shown(ProgressLines::new).lines()).containsExactly("progress\t50\tread", "progress\t100\tread");
    }
}
