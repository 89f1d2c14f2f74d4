package dev.batchagg.job;

import java.util.regex.Pattern;

/** Takes credentials out of text that is stored or shown. */
public final class Secrets {
    private static final String HIDDEN = "REDACTED";

    private Secrets() {}

    /** Hides the passwords and signatures of the URLs in a text. */
    public static String inText(String text) {
        if (!text.contains("://")) {
            return text;
        }
        // A user with no password stays: in abfss://container@account it is no secret. A secret key may hold slashes.
        return text.replaceAll("(://[^/:@\\s]*:)(?!\\d+/)[^@\\s]+@", "$1" + HIDDEN + "@")
                .replaceAll(
                        "(?i)([?&;][\\w.-]*(?:sig|secret|passw|pwd|token|key|credential|delegation)[\\w.-]*=)[^&;\\s\"]+",
                        "$1" + HIDDEN);
    }

    /** Hides the value of {@code KEY=VALUE} if any of it speaks of a secret, as Spark's own pages do. */
    public static String inSetting(String setting) {
        int equals = setting.indexOf('=');
        boolean secret = Pattern.compile(
                        "(?i)secret|passw|pwd|token|credential|authorization|key(?![a-z])|(?<![a-z])sas(?![a-z])")
                .matcher(setting)
                .find();
        return secret ? setting.substring(0, equals + 1) + HIDDEN : inText(setting);
    }
}
