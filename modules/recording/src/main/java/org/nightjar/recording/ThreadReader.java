package org.nightjar.recording;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.nightjar.proto.recording.Sample;

/** Reads thread samples as they are written. Holds no file open; for one thread at a time. */
public final class ThreadReader {
  private final Recording recording;
  private final SampleDecoder decoder = new SampleDecoder();
  private long segmentNumber = -1;
  private @Nullable BlockReader<Sample> blocks;

  ThreadReader(Recording recording) {
    this.recording = recording;
  }

  /**
   * Delivers the samples written since the last call, and one sentence for each damaged part. After
   * damage it goes on at the next segment, so the gap is one long interval with the right totals.
   */
  public void read(ThreadListener listener, Consumer<String> warnings) throws IOException {
    boolean running = recording.state() == Recording.State.RUNNING;
    List<Layout.Numbered> segments =
        Layout.list(recording.folder().resolve(Layout.THREADS), Layout.THREAD_SEGMENT);
    for (int i = 0; i < segments.size(); i++) {
      if (segments.get(i).number() >= segmentNumber) {
        read(segments.get(i), running && i == segments.size() - 1, listener, warnings);
      }
    }
  }

  private void read(
      Layout.Numbered segment, boolean growing, ThreadListener listener, Consumer<String> warnings)
      throws IOException {
    Path file = segment.path();
    if (blocks == null || segment.number() > segmentNumber) {
      segmentNumber = segment.number();
      blocks = new BlockReader<>(file, Sample.parser(), 0);
      decoder.awaitCompleteSample();
    }
    Consumer<String> damage =
        warning -> {
          decoder.awaitCompleteSample();
          warnings.accept(warning);
        };
    blocks.read(
        growing,
        sample -> {
          if (!decoder.decode(sample, listener)) {
            damage.accept(
                file + " holds a sample that makes no sense; the rest of it was skipped.");
          }
        },
        damage);
  }
}
