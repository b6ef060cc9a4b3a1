package org.nightjar.engine.threads.imports;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.nightjar.engine.Cancellation;
import org.nightjar.engine.InputException;
import org.nightjar.engine.source.FileKind;
import org.nightjar.engine.source.InputFile;
import org.nightjar.engine.source.Names;
import org.nightjar.engine.source.Source;
import org.nightjar.engine.source.Surroundings;
import org.nightjar.engine.threads.Samples;
import org.nightjar.engine.threads.Stack;
import org.nightjar.engine.threads.ThreadId;
import org.nightjar.engine.threads.ThreadSource;

/** A JVM's thread dumps, from jstack, jcmd or SIGQUIT. */
public final class ThreadDumpKind implements FileKind {
  private static final String THREAD = "(?m)^\".{0,1000}\" .{0,200}nid=(0x|\\d)";

  /** A line with a time of day in its first words, that is not only the date above a dump. */
  private static final String LOG_LINE =
      "(?m)^[^\\s\"].{0,40}\\d:\\d\\d:\\d\\d.{0,20}\\p{Alpha}{3}";

  private static final int MOST_LOG_LINES = 3;

  /** Whether the file is nothing but dumps. */
  @Override
  public boolean recognises(ByteBuffer head) {
    return isWithinLog(head)
        && Pattern.compile(LOG_LINE).matcher(Lines.textOf(head)).results().count()
            <= MOST_LOG_LINES;
  }

  /** Whether there is a dump near the start, as SIGQUIT leaves one in a program's output. */
  @Override
  public boolean isWithinLog(ByteBuffer head) {
    String text = Lines.textOf(head);
    return text.contains(" nid=") && Pattern.compile(THREAD).matcher(text).find();
  }

  @Override
  public List<Source> open(
      List<InputFile> files, Surroundings surroundings, Cancellation cancellation) {
    List<Stack> stacks = new ArrayList<>();
    Map<ThreadId, Long> births = new HashMap<>();
    for (InputFile file : files) {
      try {
        stacks.addAll(new ThreadDumpReader(file, births::put).read(cancellation));
      } catch (IOException e) {
        throw InputException.reading(file.name(), e);
      }
    }
    String name = Names.ofSeveral(files.stream().map(InputFile::name).toList());
    Samples samples = Samples.ofStacks(stacks, births);
    return List.of(new ThreadSource(() -> name, () -> samples));
  }
}
