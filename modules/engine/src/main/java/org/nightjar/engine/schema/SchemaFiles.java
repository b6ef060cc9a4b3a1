package org.nightjar.engine.schema;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileTime;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.nightjar.engine.InputException;
import org.nightjar.engine.unpack.MarkedText;

/** Reads definitions' files within bounds, and remembers which ones a result depends on. */
public final class SchemaFiles {
  /** Tells a file's versions apart. All absent files have the same. */
  private record Stamp(long size, @Nullable FileTime modified, @Nullable Object identity) {
    static Stamp of(Path file) {
      try {
        BasicFileAttributes now = Files.readAttributes(file, BasicFileAttributes.class);
        return new Stamp(now.size(), now.lastModifiedTime(), now.fileKey());
      } catch (IOException e) {
        return new Stamp(0, null, null);
      }
    }
  }

  private static final int MOST_MEGABYTES = 64;

  private final List<Path> importPath;
  private final Map<Path, Stamp> consulted = new HashMap<>();
  private int bytesLeft = MOST_MEGABYTES << 20;

  public SchemaFiles(List<Path> importPath) {
    this.importPath = List.copyOf(importPath);
  }

  /** The folders that the user named for imports. */
  public List<Path> importPath() {
    return importPath;
  }

  /** The file called {@code name} in the first of the folders that has one. */
  public Optional<Path> find(String name, List<Path> folders) {
    for (Path folder : folders) {
      Path file = folder.resolve(name).normalize();
      consulted.computeIfAbsent(file.toAbsolutePath().normalize(), Stamp::of);
      if (Files.isRegularFile(file)) {
        return Optional.of(file);
      }
    }
    return Optional.empty();
  }

  public byte[] bytes(Path file) {
    consulted.computeIfAbsent(file.toAbsolutePath().normalize(), Stamp::of);
    try (InputStream in = Files.newInputStream(file)) {
      byte[] bytes = in.readNBytes(bytesLeft + 1);
      if (bytes.length > bytesLeft) {
        throw new SchemaException(
            file, 0, 0, "Definitions may take " + MOST_MEGABYTES + " MB with all their imports.");
      }
      bytesLeft -= bytes.length;
      return bytes;
    } catch (IOException e) {
      throw InputException.reading(file, e);
    }
  }

  /** Its lines end in a line feed. */
  public String text(Path file) {
    return MarkedText.decode(bytes(file)).replace("\r\n", "\n").replace('\r', '\n');
  }

  /** Every file that was read or looked for, also by a load that failed. */
  public Set<Path> consulted() {
    return Set.copyOf(consulted.keySet());
  }

  /** Whether any of those has been saved, made or deleted since. */
  public boolean haveChanged() {
    return consulted.entrySet().stream()
        .anyMatch(each -> !Stamp.of(each.getKey()).equals(each.getValue()));
  }
}
