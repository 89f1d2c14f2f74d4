package dev.batchagg.column;

import java.io.Serializable;

/** A named, typed column. */
public record Field(String name, ColumnType type) implements Serializable {}
