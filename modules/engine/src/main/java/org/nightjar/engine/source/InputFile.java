package org.nightjar.engine.source;

import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.time.Instant;

/**
 * A file ready to be read.
 *
 * @param name as the user gave it
 * @param path the file itself, or its unpacked copy
 * @param head its first bytes, read-only
 */
public record InputFile(String name, Path path, ByteBuffer head, Instant modified, Timing timing) {}
