package dev.batchagg.harness;

/** A column of a table of plain Java values. */
record Column(String name, Type type) {}
