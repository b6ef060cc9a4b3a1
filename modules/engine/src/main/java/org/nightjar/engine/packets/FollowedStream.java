package org.nightjar.engine.packets;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.WritableByteChannel;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.nightjar.engine.time.TimeRange;
import org.nightjar.proto.core.Follow;
import org.nightjar.proto.core.ReportReply;
import org.nightjar.proto.core.ReportRequest;
import org.nightjar.proto.core.Transport;

/** Reads what the two sides of a conversation said, in order and without repeats. */
public final class FollowedStream implements AutoCloseable {
  /** Who sent something. */
  public enum Side {
    CLIENT,
    SERVER
  }

  /** The two sides, each as an address with its port. */
  public record Ends(String client, String server) {
    public String direction(Side sender) {
      return sender == Side.CLIENT ? client + " → " + server : server + " → " + client;
    }
  }

  /**
   * A datagram, the next bytes of a connection, or a gap.
   *
   * @param missing in a gap, how many bytes were sent but not captured
   */
  public record Chunk(Ends ends, Side side, long frame, long missing, ByteBuffer bytes) {
    /** A copy to keep, which does not hold on to the whole batch that this came in. */
    public Chunk detached() {
      ByteBuffer copy = ByteBuffer.allocate(bytes.remaining()).put(bytes.duplicate()).flip();
      return new Chunk(ends, side, frame, missing, copy);
    }
  }

  private final CapturePass pass;
  private final Follow follow;
  private @Nullable Ends ends;
  private boolean silent = true;

  public FollowedStream(PacketSource source, StreamId stream, TimeRange range) {
    pass = source.pass(source.decoding(), new ZonedFilter(stream.filter(), ZoneOffset.UTC), range);
    follow =
        Follow.newBuilder()
            .setTransport(Transport.valueOf(stream.transport().name()))
            .setStream(stream.number())
            .build();
  }

  /** Reads on for a short while, and gives what that brought, which is often nothing. */
  public List<Chunk> next() {
    ReportReply reply =
        pass.step(step -> ReportRequest.newBuilder().setFollow(follow.toBuilder().setStep(step)));
    if (!reply.hasEnds()) {
      return List.of();
    }
    Ends both =
        new Ends(
            endpoint(reply.getEnds().getClient(), reply.getEnds().getClientPort()),
            endpoint(reply.getEnds().getServer(), reply.getEnds().getServerPort()));
    ends = both;
    silent &= reply.getChunksCount() == 0;
    return reply.getChunksList().stream()
        .map(
            chunk ->
                new Chunk(
                    both,
                    chunk.getFromClient() ? Side.CLIENT : Side.SERVER,
                    chunk.getFrame(),
                    chunk.getMissing(),
                    chunk.getData().asReadOnlyByteBuffer()))
        .toList();
  }

  /** Writes the rest exactly as it was sent, and tells how many bytes the capture lacks. */
  public long writeBytes(Predicate<Chunk> wanted, OutputStream out) throws IOException {
    WritableByteChannel channel = Channels.newChannel(out);
    long missing = 0;
    while (!isExhausted()) {
      for (Chunk chunk : next().stream().filter(wanted).toList()) {
        missing += chunk.missing;
        channel.write(chunk.bytes.duplicate());
      }
    }
    return missing;
  }

  /** Writes the rest for people. */
  public void writeTranscript(Predicate<Chunk> wanted, Transcript transcript, OutputStream out)
      throws IOException {
    while (!isExhausted()) {
      for (Chunk chunk : next().stream().filter(wanted).toList()) {
        out.write((transcript.before(chunk) + transcript.spell(chunk)).getBytes(UTF_8));
      }
    }
    out.write(transcript.finish().getBytes(UTF_8));
  }

  private static String endpoint(String address, int port) {
    return (address.contains(":") ? "[" + address + "]" : address) + ":" + port;
  }

  /** Empty until the conversation's first packet has been read. */
  public Optional<Ends> ends() {
    return Optional.ofNullable(ends);
  }

  /** Whether neither side has sent any data so far. */
  public boolean isSilent() {
    return silent;
  }

  /** Whether the last call of {@link #next} reached the end of the capture as it now is. */
  public boolean isExhausted() {
    return pass.isExhausted();
  }

  public double progress() {
    return pass.progress();
  }

  @Override
  public void close() {
    pass.close();
  }
}
