package dev.batchagg.io.avro;

import dev.batchagg.column.Field;
import dev.batchagg.error.InvalidJobException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** Makes names that Avro allows: letters, digits and underscores, with no digit first. */
public final class AvroNames {
    private static final Pattern ILLEGAL = Pattern.compile("[^A-Za-z0-9_]");

    private AvroNames() {}

    /**
     * The fields' names in an Avro file.
     *
     * @throws InvalidJobException if two become one
     */
    public static List<String> of(List<Field> fields) {
        Map<String, String> originals = new LinkedHashMap<>();
        for (Field field : fields) {
            String name = ILLEGAL.matcher(field.name()).replaceAll("_");
            // Replacing a first digit would make 2023_sum and 1023_sum one name, and neither readable.
            String legal = name.isEmpty() || Character.isDigit(name.charAt(0)) ? "_" + name : name;
            String other = originals.put(legal, field.name());
            if (other != null) {
                throw new InvalidJobException("Cannot write both \"" + other + "\" and \"" + field.name()
                        + "\" to Avro, where each becomes \"" + legal + "\". Use --rename, or another --format.");
            }
        }
        return List.copyOf(originals.keySet());
    }
}
