package dev.batchagg.aggregate;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.batchagg.column.ColumnType;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import javax.tools.ToolProvider;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class GeometricMeanExampleTest {
    @Test
    void compilesAndIsFoundOnTheClassPath(@TempDir Path classes) throws IOException {
        String source = Path.of("..", "examples", "GeometricMean.java").toString();
        assertThat(ToolProvider.getSystemJavaCompiler()
                        .run(null, null, null, "-proc:none", "-d", classes.toString(), source))
                .isZero();
        Path services = Files.createDirectories(classes.resolve("META-INF/services"));
        Files.writeString(services.resolve(AggregateFunction.class.getName()), "GeometricMean\n");

        ClassLoader before = Thread.currentThread().getContextClassLoader();
        try (URLClassLoader loader =
                new URLClassLoader(new URL[] {classes.toUri().toURL()}, before)) {
            Thread.currentThread().setContextClassLoader(loader);
            assertThat((Double) geometricMean("0.5 2 null 1e-200 1e200 32")).isCloseTo(2, withinPercentage(1e-11));
            assertThat(geometricMean("4 -1")).isEqualTo(Double.NaN);
            assertThat(geometricMean("null")).isNull();
        } finally {
            Thread.currentThread().setContextClassLoader(before);
        }
    }

    private static @Nullable Object geometricMean(String values) {
        return Folding.result(Folding.bind("geomean", ColumnType.NUMBER), Folding.column(ColumnType.NUMBER, values));
    }
}
