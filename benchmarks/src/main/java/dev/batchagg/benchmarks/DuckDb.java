package dev.batchagg.benchmarks;

import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.LinkedHashMap;
import java.util.Map;

/** A DuckDB in this process. */
final class DuckDb implements Worker.Session {
    private final Connection connection;

    DuckDb(long memoryGibibytes, Path spill) throws SQLException {
        connection = DriverManager.getConnection("jdbc:duckdb:");
        execute("SET autoinstall_known_extensions = false; SET TimeZone = 'UTC'; SET max_expression_depth = 100000");
        execute("SET memory_limit = '" + memoryGibibytes + "GiB'; SET temp_directory = " + literal(spill));
        // By default it spills until the disk is full.
        execute("SET max_temp_directory_size = '" + 2 * memoryGibibytes + "GiB'");
    }

    /** A string literal that DuckDB and Spark both read. */
    static String literal(Object text) {
        return "'" + text.toString().replace("'", "''") + "'";
    }

    @Override
    public void execute(String sql) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            statement.execute(sql);
        }
    }

    /** The first cell of the result. */
    double number(String sql) throws SQLException {
        try (Statement statement = connection.createStatement();
                ResultSet result = statement.executeQuery(sql)) {
            result.next();
            return result.getDouble(1);
        }
    }

    /** The type of each of a query's columns, in order. */
    Map<String, String> describe(String sql) throws SQLException {
        Map<String, String> types = new LinkedHashMap<>();
        try (Statement statement = connection.createStatement();
                ResultSet result = statement.executeQuery("DESCRIBE " + sql)) {
            while (result.next()) {
                types.put(result.getString(1), result.getString(2));
            }
        }
        return types;
    }

    @Override
    public void close() throws SQLException {
        connection.close();
    }
}
