package dev.batchagg.io.storage;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.StreamCapabilities;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class StorageTest {
    @Test
    void createsLocalFilesThatCanBeSyncedAndClosedTwice(@TempDir java.nio.file.Path folder) throws IOException {
        Path path = new Path(folder.resolve("part").toUri());
        try (OutputStream out = Storage.create(Storage.fileSystem(path, new Configuration()), path)) {
            assertThat(((FSDataOutputStream) out).hasCapability(StreamCapabilities.HSYNC))
                    .isTrue();
            out.write(new byte[] {1, 2});
            out.close();
        }
        assertThat(Files.readAllBytes(folder.resolve("part"))).containsExactly(1, 2);
    }
}
