package org.nightjar.engine.packets;

import com.google.protobuf.ByteString;
import java.io.File;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.nightjar.engine.unpack.Piece;
import org.nightjar.engine.unpack.StreamedContent;
import org.nightjar.engine.unpack.StreamedContent.Access;
import org.nightjar.engine.unpack.Supply;
import org.nightjar.proto.core.CaptureFile;
import org.nightjar.proto.core.Feed;

/** The files of a session as the core knows them, and the supply of those that are streamed. */
final class CaptureFiles implements AutoCloseable {
  private static final Pattern CANNOT_OPEN = Pattern.compile("Cannot open (.+): [^:]+");

  private final Access access;
  private final Set<Path> known = new HashSet<>();
  private final Map<Integer, Supply> supplies = new HashMap<>();

  CaptureFiles(Access access) {
    this.access = access;
  }

  /** Those of the parts that are new. */
  synchronized List<CaptureFile> add(List<CapturePart> parts) {
    List<CaptureFile> files = new ArrayList<>();
    for (CapturePart part : parts) {
      if (known.add(part.path())) {
        CaptureFile.Builder file = describe(part);
        StreamedContent content = part.streamed();
        if (content != null) {
          Supply supply = content.supply(access);
          supplies.put(known.size() - 1, supply);
          Path copy = supply.copy();
          if (copy != null) {
            file.clearHead().setPath(bytesOf(copy));
          }
        }
        files.add(file.build());
      }
    }
    return files;
  }

  /** The part as far as it can be read without a supply. */
  static CaptureFile.Builder describe(CapturePart part) {
    CaptureFile.Builder file =
        CaptureFile.newBuilder()
            .setName(part.name())
            .setShiftNs(part.shift())
            .setInterfaceName(part.vantage().name())
            .setHardwareAddress(part.vantage().hardwareAddress())
            .addAllAddresses(part.vantage().addresses());
    StreamedContent content = part.streamed();
    return content == null
        ? file.setPath(bytesOf(part.path()))
        : file.setArriving(true).setHead(content.head());
  }

  /** Whether the core said this of a file that is not there. */
  static boolean isAboutMissingFile(String sentence) {
    Matcher words = CANNOT_OPEN.matcher(sentence);
    return words.matches() && !new File(words.group(1)).exists();
  }

  /** Those that the core can still read: a running recording deletes its oldest segments. */
  static List<CaptureFile> present(List<CaptureFile> files) {
    return files.stream()
        .filter(
            file -> file.getPath().isEmpty() || new File(file.getPath().toStringUtf8()).exists())
        .toList();
  }

  static ByteString bytesOf(Path path) {
    return ByteString.copyFromUtf8(path.toString());
  }

  /** Waits a short while for more of a file. */
  synchronized Feed.Builder next(int file) {
    Supply supply = supplies.get(file);
    if (supply == null) {
      throw new CancellationException();
    }
    Piece piece = supply.next();
    return Feed.newBuilder().setFile(file).setData(piece.bytes()).setLast(piece.last());
  }

  @Override
  public synchronized void close() {
    supplies.values().forEach(Supply::close);
    supplies.clear();
  }
}
