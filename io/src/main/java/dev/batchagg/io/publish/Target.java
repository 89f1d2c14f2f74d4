package dev.batchagg.io.publish;

import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Where a result goes, as the job says it.
 *
 * @param badDataDir null for beside the result
 * @param applicationId what all attempts of this application share, in cluster mode, else null
 */
public record Target(
        String dir,
        String name,
        @Nullable String badDataDir,
        Set<Option> options,
        @Nullable String applicationId) {
    /** The flags that bear on publishing. */
    public enum Option {
        OVERWRITE,
        ALLOW_EMPTY,
        WRITE_BAD_DATA
    }

    boolean has(Option option) {
        return options.contains(option);
    }
}
