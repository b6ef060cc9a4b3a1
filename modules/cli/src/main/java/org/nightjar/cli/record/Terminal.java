package org.nightjar.cli.record;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.OutputStream;
import java.time.Duration;
import java.util.Timer;
import java.util.TimerTask;
import java.util.function.Supplier;
import org.nightjar.cli.Console;
import org.nightjar.recorder.Recorder;

/**
 * Shares the terminal between a live status line, the recorder's sentences and a launched command's
 * output. The status line steps aside for the others, and never splits a line of theirs.
 */
final class Terminal {
  private static final Duration REDRAW = Duration.ofSeconds(1);
  private static final String ERASE = "\r\033[K";

  /** A line that wrapped in a narrow window could not be erased. */
  private static final String UNWRAPPED = "\033[?7l%s\033[?7h";

  private final Console console;
  private final Timer timer = new Timer("status", /* isDaemon= */ true);
  private boolean live;
  private boolean shown;
  private boolean midLine;

  Terminal(Console console) {
    this.console = console;
  }

  Recorder.Streams streams() {
    return new Recorder.Streams(
        console.isTerminal() ? shared(console.out()) : console.out(), shared(console.err()));
  }

  /** Does nothing unless standard error is a terminal. */
  synchronized void showStatus(Supplier<String> line) {
    live = console.isErrorTerminal();
    if (live) {
      timer.schedule(
          new TimerTask() {
            @Override
            public void run() {
              draw(line.get());
            }
          },
          REDRAW.toMillis(),
          REDRAW.toMillis());
    }
  }

  synchronized void endStatus() {
    timer.cancel();
    live = false;
    erase();
  }

  synchronized void say(String line) {
    makeWay();
    console.say(line);
  }

  synchronized void warn(String sentence) {
    makeWay();
    console.warn(sentence);
  }

  private synchronized void draw(String line) {
    if (live && !midLine) {
      print(ERASE + UNWRAPPED.formatted(line));
      shown = true;
    }
  }

  private void makeWay() {
    erase();
    if (midLine) {
      print("\n");
      midLine = false;
    }
  }

  private void erase() {
    if (shown) {
      print(ERASE);
      shown = false;
    }
  }

  private void print(String text) {
    try {
      console.err().write(text.getBytes(UTF_8));
      console.err().flush();
    } catch (IOException hungUp) {
      live = false;
    }
  }

  private OutputStream shared(OutputStream target) {
    return new OutputStream() {
      @Override
      public void write(int next) throws IOException {
        write(new byte[] {(byte) next}, 0, 1);
      }

      @Override
      public void write(byte[] bytes, int from, int length) throws IOException {
        synchronized (Terminal.this) {
          erase();
          target.write(bytes, from, length);
          target.flush();
          midLine = length == 0 ? midLine : bytes[from + length - 1] != '\n';
        }
      }
    };
  }
}
