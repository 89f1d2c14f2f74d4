package dev.batchagg.io.input;

import static dev.batchagg.io.input.Tables.HADOOP;
import static dev.batchagg.io.input.Tables.write;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.batchagg.error.InvalidJobException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ListingTest {
    @TempDir
    Path folder;

    private List<String> list(String... paths) {
        return Listing.of(Stream.of(paths).map(path -> folder + "/" + path).toList(), HADOOP).files().stream()
                .map(listed -> listed.file().name().substring(folder.toString().length() + 1))
                .toList();
    }

    private void touch(String... names) throws IOException {
        for (String name : names) {
            write(folder, name, "k\n1\n");
        }
    }

    @Test
    void passesOverHiddenNamesUnlessOneIsNamed() throws IOException {
        touch("d/b.csv", "d/a 12:00%20.csv", "d/_x.csv", "d/.y/c.csv", "d/c.tmp", "d/c._COPYING_", "d/e/f.csv");
        assertThat(list("d")).containsExactly("d/a 12:00%20.csv", "d/b.csv", "d/e/f.csv");
        assertThat(list("d/_x.csv")).containsExactly("d/_x.csv");
        assertThat(Tables.rows(Tables.open(folder.resolve("d")))).hasSize(3);
    }

    @Test
    void expandsGlobsOnlyWhereNothingHasTheName() throws IOException {
        touch("d [1]/a.csv", "d [1]/b.txt", "d [1]/_c.csv", "d [1]/x/y/z.csv", "d 1/a.csv");
        assertThat(list("d [1]/*.csv")).containsExactly("d [1]/a.csv");
        assertThat(list("d [12]/{a,b}.*")).containsExactly("d 1/a.csv");
        assertThat(list("d [1]/**/*.csv")).containsExactly("d [1]/a.csv", "d [1]/x/y/z.csv");
        assertThatThrownBy(() -> list("*.json")).hasMessageContaining("nothing matches");
        assertThatThrownBy(() -> list("gone.csv")).isInstanceOf(InvalidJobException.class);
    }

    @Test
    void readsAFileOnceHoweverItIsReached() throws IOException {
        touch("d/a.csv");
        Files.createSymbolicLink(folder.resolve("d/latest.csv"), Path.of("a.csv"));
        Files.createSymbolicLink(folder.resolve("d/loop"), Path.of("."));
        assertThat(list("d", "d/a.csv", "d/../d/*.csv")).containsExactly("d/a.csv");
    }

    @Test
    void refusesALinkToNothing() throws IOException {
        touch("d/a.csv");
        Files.createSymbolicLink(folder.resolve("d/b.csv"), Path.of("unmounted.csv"));
        assertThatThrownBy(() -> list("d"))
                .isInstanceOf(InvalidJobException.class)
                .hasMessageContaining("b.csv");
    }

    @ParameterizedTest
    @CsvSource({
        "t/_delta_log/0.json, t, Delta",
        "t/_delta_log/0.json, ., Delta",
        "t/_delta_log/0.json, t/k=1, Delta",
        "t/_delta_log/0.json, t/*/*.csv, Delta",
        "t/.hoodie/hoodie.properties, t, Hudi",
        "t/metadata/v1.metadata.json, t/data, Iceberg"
    })
    void refusesTables(String marker, String path, String kind) throws IOException {
        touch(marker, "t/k=1/a.csv", "t/data/a.csv");
        assertThatThrownBy(() -> list(path))
                .isInstanceOf(InvalidJobException.class)
                .hasMessageContaining(kind);
    }

    @Test
    void readsBackTheFolderNamesThatItWrites() throws IOException {
        List<String> values = List.of("a/b", "50%", "x=y", "old.tmp", "Zürich ", "..");
        for (String value : values) {
            touch(FolderNames.format("_key", value) + "/a.csv");
        }
        touch(FolderNames.format("_key", null) + "/a.csv", "%5Fkey=Gen%C3%A8ve 100%/a.csv", "%5Fkey=K%F6ln/a.csv");
        assertThat(Tables.rows(Tables.open(folder), "_key"))
                .hasSize(9)
                .containsAll(values)
                .contains("null", "Genève 100%", "Köln");
    }
}
