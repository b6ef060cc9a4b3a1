package org.nightjar.system.linux;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalInt;
import org.nightjar.system.ListeningPort;
import org.nightjar.system.ProcessResources;

final class LinuxResources implements ProcessResources {
  private static final int FEW_FILES = 32;

  private final int pid;
  private final LinuxListeners listeners;
  // Another thread's, once reading the memory has shown that the main one has ended.
  private Path task;
  private Map<String, ListeningPort> searched = Map.of();
  private List<ListeningPort> ports = List.of();

  LinuxResources(int pid, LinuxListeners listeners) {
    this.listeners = listeners;
    this.pid = pid;
    task = Proc.of(pid);
  }

  @Override
  public Optional<Memory> memory() {
    String status = read(task.resolve("status"));
    if (!status.contains("\nVmRSS:")) {
      task = Proc.ofLivingThread(pid);
      status = read(task.resolve("status"));
    }
    long resident = number(status, "\nVmRSS:");
    return resident < 0
        ? Optional.empty()
        : Optional.of(new Memory(resident, Math.max(0, number(status, "\nVmSwap:"))));
  }

  @Override
  public Optional<Storage> storage() {
    String io = read(Proc.of(pid).resolve("io"));
    long read = number(io, "\nread_bytes:");
    return read < 0
        ? Optional.empty()
        : Optional.of(new Storage(read, number(io, "\nwrite_bytes:")));
  }

  @Override
  public OptionalInt openFiles() {
    // Since Linux 6.2 the folder's size is the count, which spares listing it.
    long size = descriptors().toFile().length();
    if (size > 0) {
      return OptionalInt.of((int) size);
    }
    String[] names = descriptors().toFile().list();
    return names == null ? OptionalInt.empty() : OptionalInt.of(names.length);
  }

  @Override
  public List<ListeningPort> listeningPorts() {
    if (hasNoSocket()) {
      searched = Map.of();
      ports = List.of();
      return ports;
    }
    try {
      Map<String, ListeningPort> sockets = listeners.visibleTo(task);
      // Looking at every descriptor is the costly part.
      if (!sockets.equals(searched)) {
        searched = sockets;
        ports =
            Arrays.stream(Proc.ids(descriptors()))
                .mapToObj(descriptor -> sockets.get(target(descriptor)))
                .filter(Objects::nonNull)
                .distinct()
                .sorted(Comparator.comparingInt(ListeningPort::port))
                .toList();
      }
    } catch (IOException e) {
      // It has ended, or belongs to another user.
    }
    return ports;
  }

  /** Reading the machine's sockets takes milliseconds, and most children need none of it. */
  private boolean hasNoSocket() {
    return openFiles().orElse(0) <= FEW_FILES
        && Arrays.stream(Proc.ids(descriptors()))
            .noneMatch(descriptor -> target(descriptor).startsWith("socket:"));
  }

  private String target(int descriptor) {
    try {
      return Files.readSymbolicLink(descriptors().resolve(Integer.toString(descriptor))).toString();
    } catch (IOException closed) {
      return "";
    }
  }

  private Path descriptors() {
    return task.resolve("fd");
  }

  private static String read(Path file) {
    try {
      return Files.readString(file, ISO_8859_1);
    } catch (IOException goneOrForbidden) {
      return "";
    }
  }

  /** The number after a label, or -1. */
  private static long number(String text, String label) {
    int at = text.indexOf(label);
    if (at < 0) {
      return -1;
    }
    String value = text.substring(at + label.length(), text.indexOf('\n', at + 1));
    return Long.parseLong(value.replace("kB", "").strip());
  }
}
