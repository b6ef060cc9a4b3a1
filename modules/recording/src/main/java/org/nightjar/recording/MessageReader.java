package org.nightjar.recording;

import com.google.protobuf.Parser;
import java.io.IOException;
import java.nio.file.Path;
import java.util.function.Consumer;

/** Reads events or arrivals as they are written. Holds no file open; for one thread at a time. */
public final class MessageReader<T> {
  private final Recording recording;
  private final BlockReader<T> blocks;

  MessageReader(Recording recording, Path file, Parser<T> parser) {
    this.recording = recording;
    this.blocks = new BlockReader<>(file, parser, 0);
  }

  /** Delivers what was written since the last call, and one sentence for each damaged part. */
  public void read(Consumer<T> messages, Consumer<String> warnings) throws IOException {
    blocks.read(recording.state() == Recording.State.RUNNING, messages, warnings);
  }
}
