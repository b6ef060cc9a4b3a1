package org.nightjar.system.linux;

import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.nightjar.system.Launching;
import org.nightjar.system.User;

final class LinuxLaunching implements Launching {
  private record OpenPipe(LinuxPipe pipe, InputStream readingEnd) implements OutputPipe {
    @Override
    public ProcessBuilder.Redirect writingEnd() {
      return ProcessBuilder.Redirect.to(new File(pipe.writingEnd()));
    }

    @Override
    public void closeWritingEnd() {
      pipe.close();
    }
  }

  @Override
  public Process startAtLowPriority(ProcessBuilder builder) throws IOException {
    List<String> command = builder.command();
    // The lowest would starve on a busy machine, which is when its work matters most.
    builder.command(Stream.concat(Stream.of("nice", "-n", "10"), command.stream()).toList());
    try {
      return builder.start();
    } finally {
      builder.command(command);
    }
  }

  @Override
  public List<String> detached(List<String> command) {
    return Stream.concat(Stream.of("setsid"), command.stream()).toList();
  }

  @Override
  public OutputPipe openPipe(@Nullable User writer) throws IOException {
    LinuxPipe pipe = LinuxPipe.open();
    try {
      if (writer != null) {
        // Otherwise it could not open /dev/stdout.
        Files.setAttribute(Path.of(pipe.writingEnd()), "unix:uid", writer.uid());
      }
      return new OpenPipe(pipe, new FileInputStream(pipe.readingEnd()));
    } catch (IOException e) {
      pipe.close();
      throw e;
    }
  }
}
