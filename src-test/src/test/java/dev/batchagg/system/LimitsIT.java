package dev.batchagg.system;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Input past a limit is refused in a heap that could not hold it. */
class LimitsIT {
    @TempDir
    Path folder;

    private String refusal(String arguments) throws Exception {
        List<String> command = Child.launcher(List.of("-Xmx256m"), List.of(("--input in.csv " + arguments).split(" ")));
        String message = new Child(folder, Map.of(), command).await().expect(3).err();
        assertThat(message).doesNotContain("\tat ").hasSizeLessThan(2000);
        return message;
    }

    private static String cells(String prefix, int count, String delimiter) {
        return IntStream.range(0, count).mapToObj(i -> prefix + i).collect(Collectors.joining(delimiter));
    }

    @Test
    void tooManyColumns() throws Exception {
        Files.writeString(
                folder.resolve("in.csv"), cells("c", 2_000_000, ",") + "\n" + cells("", 2_000_000, ",") + "\n");

        assertThat(refusal("--group-by c0 --sum c1")).contains("100,000");
    }

    @Test
    void tooLongALine() throws Exception {
        try (Writer csv = Files.newBufferedWriter(folder.resolve("in.csv"))) {
            csv.write("k,v\n" + "a,1\n".repeat(100_000));
            String mebibyte = "x".repeat(1 << 20);
            for (int i = 0; i < 250; i++) {
                csv.write(mebibyte);
            }
        }

        assertThat(refusal("--group-by k --sum v")).contains("64 MiB");
    }

    @Test
    void tooManyListCombinations() throws Exception {
        String list = cells("e", 5000, "|");
        Files.writeString(folder.resolve("in.csv"), "a,b,c,v\n" + list + "," + list + "," + list + ",1\n");

        assertThat(refusal("--multi-value a,b,c --group-by a,b,c --sum v")).contains("100,000");
    }
}
