package org.nightjar.engine.logs;

import java.io.IOException;
import java.util.function.Consumer;

/** Cuts a stretch of a log into chunks of whole records, and has each read and worked on. */
final class ChunkJobs implements Pipeline.Jobs<Chunk> {
  /** What a worker does with a chunk whose place is known, starting with reading it. */
  @FunctionalInterface
  interface Work {
    void on(Chunk chunk) throws IOException;

    /** For results that need none of the chunk's text afterwards. */
    static Work briefly(Consumer<Chunk> use) {
      return chunk -> chunk.readFor(use);
    }
  }

  private final Log log;
  private final RecordFilter filter;
  private final Work work;
  private final RecordSeeker seeker;
  private final long end;
  private long offset;

  ChunkJobs(Log log, long offset, long end, RecordFilter filter, Work work) {
    this.log = log;
    this.offset = offset;
    this.end = end;
    this.filter = filter;
    this.work = work;
    this.seeker = new RecordSeeker(log.bytes(), log.layout(), end);
  }

  @Override
  public Chunk newSlot() {
    return new Chunk(log, filter);
  }

  @Override
  public boolean hasMore() {
    return offset < end;
  }

  @Override
  public void assign(Chunk chunk) throws IOException {
    long usualEnd = offset + Chunk.USUAL_BYTES;
    long next = usualEnd >= end ? end : seeker.next(usualEnd, usualEnd + Chunk.LONGEST_RECORD);
    Long gap = log.bytes().linesAfterGaps().higherKey(offset);
    next = gap == null ? next : Math.min(next, gap);
    chunk.offset = offset;
    chunk.length = (int) (next - offset);
    offset = next;
  }

  @Override
  public void work(Chunk chunk) throws IOException {
    work.on(chunk);
  }

  @Override
  public void release(Chunk chunk) {
    chunk.close();
  }
}
