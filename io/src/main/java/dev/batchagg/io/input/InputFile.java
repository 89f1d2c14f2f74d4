package dev.batchagg.io.input;

import java.io.Serializable;

/**
 * A file as it was listed.
 *
 * @param path fully qualified, for {@code new Path(path)}
 * @param name how messages and {@code _baddata} name it
 * @param modified its modification time, which with the length shows a change during the run
 */
public record InputFile(String path, String name, long length, long modified) implements Serializable {}
