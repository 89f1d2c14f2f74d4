package dev.batchagg.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.batchagg.aggregate.AggregateFunction;
import java.io.File;
import java.io.IOException;
import java.net.URL;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class QuickResourcesTest {
    private static final String FUNCTIONS = "META-INF/services/" + AggregateFunction.class.getName();

    @Test
    void searchesEveryJarThatTheUserNamesAndNoneOfSparks(@TempDir Path home) throws IOException {
        Path lib = Files.createDirectory(home.resolve("lib"));
        String among = jar(lib.resolve("among.jar"));
        List<String> classPath = List.of(
                among,
                jar(lib.resolve("batchagg.jar")),
                jar(lib.resolve("spark-core.jar")),
                among,
                jar(home.resolve("apart.jar")));

        ClassLoader loader = new QuickResources(String.join(File.pathSeparator, classPath), lib.toFile(), List.of());

        assertThat(Collections.list(loader.getResources(FUNCTIONS)))
                .extracting((URL found) -> found.getPath().replaceAll(".*/(.*)\\.jar!.*", "$1"))
                .containsExactly("batchagg", "among", "apart");
    }

    @ParameterizedTest
    @CsvSource({
        "--input=in.csv, false",
        "--input=s3a://bucket/in.csv, true",
        "--job, true",
        "merge, true",
        "--output-table=t, true",
        "--spark-conf, true",
        "spark.master, true"
    })
    void onlyAJobOnTheLocalDiskGoesWithoutHadoopsDefaults(String word, boolean needed, @TempDir Path folder)
            throws IOException {
        Files.createFile(folder.resolve("core-default.xml"));
        File lib = folder.resolve("lib").toFile();

        assertThat(new QuickResources(folder.toString(), lib, List.of(word)).getResource("core-default.xml") != null)
                .isEqualTo(needed);
        Files.createFile(folder.resolve("core-site.xml"));
        assertThat(new QuickResources(folder.toString(), lib, List.of(word)).getResource("core-default.xml"))
                .isNotNull();
    }

    private static String jar(Path file) throws IOException {
        try (ZipOutputStream out = new ZipOutputStream(Files.newOutputStream(file))) {
            out.putNextEntry(new ZipEntry(FUNCTIONS));
        }
        return file.toString();
    }
}
