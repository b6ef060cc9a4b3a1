package org.nightjar.engine.findings;

import java.util.List;
import java.util.Optional;
import org.nightjar.engine.logs.Level;
import org.nightjar.engine.logs.LogSource;
import org.nightjar.engine.packets.PacketSource;
import org.nightjar.engine.patterns.Pattern;
import org.nightjar.engine.patterns.Patterns;
import org.nightjar.engine.source.Event;
import org.nightjar.engine.source.Source;
import org.nightjar.engine.threads.ThreadId;
import org.nightjar.engine.threads.ThreadSource;

/** Something that a view can show to bear a sign out. Its time is the sign's. */
public sealed interface Evidence {
  /** One line of plain text, which may hold anything that an input does. */
  String label();

  /** The kind of source that can show it; none for what a recording noted. */
  Optional<Class<? extends Source>> source();

  /**
   * A thread.
   *
   * @param stack its frames during the sign, innermost first; empty if none was taken
   */
  record OfThread(ThreadId thread, List<String> stack) implements Evidence {
    @Override
    public Optional<Class<? extends Source>> source() {
      return Optional.of(ThreadSource.class);
    }

    @Override
    public String label() {
      return thread.isRealThread()
          ? "Thread " + thread.name() + ", tid " + thread.tid()
          : "Threads that ended between two samples";
    }
  }

  /** The records of one of {@code patterns}, at {@code level} or worse. */
  record OfPattern(Patterns patterns, Pattern pattern, Level level, long count)
      implements Evidence {
    @Override
    public Optional<Class<? extends Source>> source() {
      return Optional.of(LogSource.class);
    }

    @Override
    public String label() {
      return "Pattern " + pattern.id() + ": " + pattern.template();
    }
  }

  /** A whole log, by its source's name. */
  record OfLog(String name) implements Evidence {
    @Override
    public Optional<Class<? extends Source>> source() {
      return Optional.of(LogSource.class);
    }

    @Override
    public String label() {
      return "Log " + name;
    }
  }

  /** A server's address and port, as {@code reply.server} has it. */
  record OfServer(String address) implements Evidence {
    @Override
    public Optional<Class<? extends Source>> source() {
      return Optional.of(PacketSource.class);
    }

    @Override
    public String label() {
      return "Server " + address;
    }
  }

  /** The packets that pass a display filter. */
  record OfPackets(String filter) implements Evidence {
    @Override
    public Optional<Class<? extends Source>> source() {
      return Optional.of(PacketSource.class);
    }

    @Override
    public String label() {
      return "Packets " + filter;
    }
  }

  /** A level such as "Memory", of a process or, with a pid of 0, of the machine. */
  record OfGauge(long pid, String gauge) implements Evidence {
    @Override
    public Optional<Class<? extends Source>> source() {
      return Optional.of(ThreadSource.class);
    }

    @Override
    public String label() {
      return pid == 0 ? gauge : gauge + " of process " + pid;
    }
  }

  /** What a recording noted. */
  record OfEvent(Event event) implements Evidence {
    @Override
    public Optional<Class<? extends Source>> source() {
      return Optional.empty();
    }

    @Override
    public String label() {
      return event.sentence();
    }
  }
}
