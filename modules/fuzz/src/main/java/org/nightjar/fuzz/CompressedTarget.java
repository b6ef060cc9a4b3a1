package org.nightjar.fuzz;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.nightjar.engine.Cancellation;
import org.nightjar.engine.InputException;
import org.nightjar.engine.logs.LogSource;
import org.nightjar.engine.packets.PacketSource;
import org.nightjar.engine.query.LogFilter;
import org.nightjar.engine.query.LogTable;
import org.nightjar.engine.time.TimeRange;
import org.nightjar.engine.unpack.Packing;
import org.nightjar.engine.workspace.Workspace;

/**
 * gzip and zstd. An input starts with a packing, a harm, the size of a read and, in two bytes, the
 * place of the harm. Each piece of the rest is packed, and the archives are joined. Without a
 * packing the rest is itself the archive.
 */
public final class CompressedTarget {
  enum Harm {
    NONE,
    CUT,
    FLIP
  }

  private static final int PLAN_BYTES = 5;
  private static final int MOST_ARCHIVES = 4;

  /** A few bytes of zstd can stand for more than the heap holds. */
  private static final int MOST_UNPACKED = 64 << 10;

  private static final List<Packing> PACKINGS = List.of(Packing.values());
  private static final List<Harm> HARMS = List.of(Harm.values());

  private CompressedTarget() {}

  /** The start of an input. */
  static byte[] plan(Packing packing, Harm harm) {
    return new byte[] {(byte) PACKINGS.indexOf(packing), (byte) HARMS.indexOf(harm), 50, 0, 70};
  }

  public static void fuzzerTestOneInput(byte[] input) throws IOException {
    if (input.length <= PLAN_BYTES) {
      return;
    }
    ByteBuffer plan = ByteBuffer.wrap(input);
    Packing packing = choose(PACKINGS, plan.get());
    Harm harm = choose(HARMS, plan.get());
    int readSize = 1 + Byte.toUnsignedInt(plan.get());
    int place = plan.getChar();
    byte[] rest = Arrays.copyOfRange(input, PLAN_BYTES, input.length);
    byte[] archive =
        packing == Packing.NONE ? rest : checkedArchive(rest, packing, harm, place, readSize);
    if (Packing.of(archive) == Packing.NONE) {
      return;
    }
    ByteArrayOutputStream content = new ByteArrayOutputStream();
    boolean sound = unpack(Packing.of(archive), archive, Integer.MAX_VALUE, content);
    if (content.size() <= MOST_UNPACKED) {
      List<Path> files =
          Pieces.write(List.of(archive, content.toByteArray()), List.of("packed", "plain"));
      List<Object> found = summaryOf(files.get(0));
      // What is packed twice is unpacked once.
      if (sound && Packing.of(content.toByteArray()) == Packing.NONE) {
        Check.same(summaryOf(files.get(1)), found, "packing changes nothing");
      }
    }
  }

  private static byte[] checkedArchive(
      byte[] pieces, Packing packing, Harm harm, int place, int readSize) throws IOException {
    ByteArrayOutputStream plain = new ByteArrayOutputStream();
    ByteArrayOutputStream joined = new ByteArrayOutputStream();
    List<Integer> ends = new ArrayList<>();
    for (byte[] piece : Pieces.of(pieces, MOST_ARCHIVES)) {
      plain.writeBytes(piece);
      joined.writeBytes(pack(packing, piece));
      ends.add(joined.size());
    }
    // Without its first bytes it is no archive.
    int at = Packing.MAGIC_BYTES + place % (joined.size() - Packing.MAGIC_BYTES);
    byte[] archive = Arrays.copyOf(joined.toByteArray(), harm == Harm.CUT ? at : joined.size());
    if (harm == Harm.FLIP) {
      archive[at] ^= (byte) (1 << (readSize % Byte.SIZE));
    }
    ByteArrayOutputStream content = new ByteArrayOutputStream();
    boolean sound = unpack(packing, archive, readSize, content);
    int difference = Arrays.mismatch(content.toByteArray(), plain.toByteArray());
    switch (harm) {
      case NONE -> Check.that(sound && difference < 0, "archives give what was packed");
      case CUT -> {
        Check.that(difference < 0 || difference == content.size(), "a cut one gives its start");
        Check.same(ends.contains(at), sound, "a cut is told, unless it is between archives");
      }
      // Reading stops at the limit, before the checksum.
      case FLIP ->
          Check.that(
              !sound || difference < 0 || content.size() > MOST_UNPACKED,
              "damage that changes the content is told");
    }
    return archive;
  }

  static byte[] pack(Packing packing, byte[] plain) throws IOException {
    ByteArrayOutputStream packed = new ByteArrayOutputStream();
    try (OutputStream out = packing.pack(packed)) {
      out.write(plain);
    }
    return packed.toByteArray();
  }

  /** Tells whether that went without a warning or a refusal. */
  private static boolean unpack(
      Packing packing, byte[] archive, int readSize, ByteArrayOutputStream content) {
    InputStream pipe =
        new ByteArrayInputStream(archive) {
          @Override
          public synchronized int read(byte[] into, int from, int length) {
            return super.read(into, from, Math.min(length, readSize));
          }
        };
    List<String> warnings = new ArrayList<>();
    byte[] buffer = new byte[MOST_UNPACKED + 1];
    try (InputStream in = packing.unpack(pipe, "packed", warnings::add)) {
      content.write(buffer, 0, in.readNBytes(buffer, 0, buffer.length));
    } catch (InputException | IOException refusal) {
      return false;
    }
    return warnings.isEmpty();
  }

  /** Captures are read twice, since the index reads a copy and a pass reads the archive. */
  private static List<Object> summaryOf(Path file) {
    List<Object> summary = new ArrayList<>();
    try (Workspace workspace = new Workspace(Reader.OPTIONS, warning -> {})) {
      workspace.add(List.of(file), Cancellation.NEVER);
      workspace.sources(PacketSource.class).forEach(capture -> summary.add(capture.scanExtent()));
      workspace.indexAll();
      summary.add(workspace.extent());
      summary.add(
          new LogTable(workspace.sources(LogSource.class), LogFilter.ALL).count(TimeRange.ALL));
    } catch (InputException refusal) {
      return List.of();
    }
    return summary;
  }

  private static <T> T choose(List<T> choices, byte choice) {
    return choices.get(Byte.toUnsignedInt(choice) % choices.size());
  }
}
