package org.nightjar.engine.packets;

import com.google.protobuf.ByteString;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteOrder;
import java.nio.file.Path;
import java.time.ZoneId;
import java.util.Arrays;
import java.util.List;
import java.util.PrimitiveIterator;
import java.util.function.Consumer;
import org.nightjar.engine.Cancellation;
import org.nightjar.engine.FailureText;
import org.nightjar.engine.InputException;
import org.nightjar.engine.core.CoreSession;
import org.nightjar.engine.export.OutputFile;
import org.nightjar.engine.table.Cells;
import org.nightjar.engine.table.Column;
import org.nightjar.engine.table.Page;
import org.nightjar.engine.time.TimeRange;
import org.nightjar.engine.unpack.StreamedContent.Access;
import org.nightjar.proto.core.AddFiles;
import org.nightjar.proto.core.Batch;
import org.nightjar.proto.core.CaptureFile;
import org.nightjar.proto.core.DescribeFrame;
import org.nightjar.proto.core.OpenCapture;
import org.nightjar.proto.core.Output;
import org.nightjar.proto.core.ReadFrames;
import org.nightjar.proto.core.Reply;
import org.nightjar.proto.core.ReportReply;
import org.nightjar.proto.core.ReportRequest;
import org.nightjar.proto.core.Request;
import org.nightjar.proto.core.Scan;

/**
 * One pass of the core over a capture, and with an index, random access to what it has passed. Safe
 * across threads.
 */
final class CaptureSession implements AutoCloseable {
  private static final int ROWS_PER_WRITE = 512;
  private static final int NONE = -1;

  private final CoreSession core;
  private final CaptureFiles files;
  private final Object passTurn = new Object();
  private final Object outputTurn = new Object();
  private int starvedFile = NONE;

  private CaptureSession(
      List<CapturePart> parts, Access access, OpenCapture.Builder open, Consumer<String> warnings) {
    core = new CoreSession(warnings);
    files = new CaptureFiles(access);
    try {
      open(open, files.add(parts), warnings);
    } catch (RuntimeException e) {
      close();
      throw e;
    }
  }

  private void open(OpenCapture.Builder open, List<CaptureFile> all, Consumer<String> warnings) {
    try {
      core.call(Request.newBuilder().setOpenCapture(open.clearFiles().addAllFiles(all)));
    } catch (InputException e) {
      List<CaptureFile> present = CaptureFiles.present(all);
      if (present.size() == all.size()
          || present.isEmpty()
          || all.stream().anyMatch(CaptureFile::getArriving)) {
        throw e;
      }
      warnings.accept(FailureText.of(e));
      open(open, present, warnings);
    }
  }

  static CaptureSession indexing(
      List<CapturePart> parts, Decoding decoding, Path index, Consumer<String> warnings) {
    OpenCapture.Builder open = opening(decoding).setIndexPath(CaptureFiles.bytesOf(index));
    return new CaptureSession(parts, Access.RANDOM, open, warnings);
  }

  /** Without an index. Its scans give only the packets that {@code filter} matches. */
  static CaptureSession passing(
      List<CapturePart> parts, Decoding decoding, String filter, Consumer<String> warnings) {
    return passing(parts, decoding, filter, ZoneId.systemDefault(), warnings);
  }

  /** {@code zone} is that of the filter's dates. */
  static CaptureSession passing(
      List<CapturePart> parts,
      Decoding decoding,
      String filter,
      ZoneId zone,
      Consumer<String> warnings) {
    OpenCapture.Builder open = opening(decoding).setFilter(DisplayFilters.inCore(filter, zone));
    return new CaptureSession(parts, Access.IN_ORDER, open, warnings);
  }

  /** As {@link #passing}, but it uses up a pipe instead of keeping a copy. */
  static CaptureSession lastPass(
      List<CapturePart> parts,
      Decoding decoding,
      String filter,
      ZoneId zone,
      Consumer<String> warnings) {
    OpenCapture.Builder open = opening(decoding).setFilter(DisplayFilters.inCore(filter, zone));
    return new CaptureSession(parts, Access.LAST_PASS, open, warnings);
  }

  /** Throws if a part does not begin as a capture. Takes nothing from a pipe. */
  static void probe(List<CapturePart> parts) {
    OpenCapture.Builder open = OpenCapture.newBuilder();
    for (CapturePart part : parts) {
      open.addFiles(CaptureFiles.describe(part));
    }
    try (CoreSession core = new CoreSession(warning -> {})) {
      core.call(Request.newBuilder().setOpenCapture(open));
      core.call(Request.newBuilder().setScan(Scan.getDefaultInstance()));
    }
  }

  private static OpenCapture.Builder opening(Decoding decoding) {
    return OpenCapture.newBuilder()
        .addAllSchemas(decoding.schemasInCore())
        .addAllDecodeAs(decoding.decodeAs())
        .setValidateChecksums(decoding.validateChecksums());
  }

  /** Adds those of the parts that are new. */
  void add(List<CapturePart> parts) {
    synchronized (passTurn) {
      List<CaptureFile> added = files.add(parts);
      if (!added.isEmpty()) {
        core.call(Request.newBuilder().setAddFiles(AddFiles.newBuilder().addAllFiles(added)));
      }
    }
  }

  /** May give fewer frames, or none, without being exhausted. */
  Batch scan(List<Column> columns, TimeRange range, int frames, boolean growing) {
    Scan.Builder scan = scanning(range, frames, growing).addAllFields(names(columns));
    return pass(Request.newBuilder().setScan(scan)).getBatch();
  }

  ReportReply report(ReportRequest.Builder request) {
    return pass(Request.newBuilder().setReport(request)).getReport();
  }

  /** Makes a call that may read on, once the file that the last one ran out of has had more. */
  private Reply pass(Request.Builder request) {
    synchronized (passTurn) {
      if (starvedFile != NONE) {
        core.call(Request.newBuilder().setFeed(files.next(starvedFile)));
        starvedFile = NONE;
      }
      Reply reply = core.call(request);
      starvedFile = reply.hasStarved() ? reply.getStarved().getFile() : NONE;
      return reply;
    }
  }

  Page read(int[] rows, List<Column> columns) {
    ReadFrames.Builder read = ReadFrames.newBuilder().addAllFields(names(columns));
    Arrays.stream(rows).forEach(read::addRows);
    return page(core.call(Request.newBuilder().setReadFrames(read)).getBatch(), columns);
  }

  PacketTree describe(int row) {
    return PacketTree.of(
        core.call(Request.newBuilder().setDescribeFrame(DescribeFrame.newBuilder().setRow(row)))
            .getDetail());
  }

  /** Saves indexed rows in the format that the file's ending names, and returns how many. */
  long save(PrimitiveIterator.OfInt rows, Path file, Cancellation cancellation) {
    CaptureFormat format = CaptureFormat.forFile(file);
    long[] saved = {0};
    OutputFile.write(
        file,
        cancellation,
        out -> {
          try (OutputStream packed = format.pack(out)) {
            saved[0] = write(rows, format.inCore(), packed, cancellation);
          }
        });
    return saved[0];
  }

  private long write(
      PrimitiveIterator.OfInt rows,
      Output.Format format,
      OutputStream out,
      Cancellation cancellation)
      throws IOException {
    synchronized (outputTurn) {
      startOutput(format, Long.MAX_VALUE);
      long written = 0;
      while (rows.hasNext()) {
        cancellation.check();
        ReadFrames.Builder frames = ReadFrames.newBuilder();
        while (rows.hasNext() && frames.getRowsCount() < ROWS_PER_WRITE) {
          frames.addRows(rows.nextInt());
        }
        written += output(Output.newBuilder().setFrames(frames), out).getRowCount();
      }
      finishOutput(out);
      return written;
    }
  }

  void startOutput(Output.Format format, long mostRows) {
    Output.Start.Builder start = Output.Start.newBuilder().setFormat(format).setMaxRows(mostRows);
    core.call(Request.newBuilder().setOutput(Output.newBuilder().setStart(start)));
  }

  /** As {@link #scan}, but the rows go to the output that was started. */
  Batch scanTo(OutputStream out, TimeRange range, int frames, boolean growing) throws IOException {
    return output(Output.newBuilder().setScan(scanning(range, frames, growing)), out);
  }

  void finishOutput(OutputStream out) throws IOException {
    output(Output.newBuilder().setFinish(Output.Finish.getDefaultInstance()), out);
  }

  private Batch output(Output.Builder step, OutputStream out) throws IOException {
    Request.Builder request = Request.newBuilder().setOutput(step);
    Batch batch = (step.hasScan() ? pass(request) : core.call(request)).getBatch();
    batch.getOutput().writeTo(out);
    return batch;
  }

  private static Scan.Builder scanning(TimeRange range, int frames, boolean growing) {
    Scan.Builder scan = Scan.newBuilder().setMaxFrames(frames).setGrowing(growing);
    if (range.start() != Long.MIN_VALUE || range.end() != Long.MAX_VALUE) {
      scan.getRangeBuilder().setSinceNs(range.start()).setUntilNs(range.end());
    }
    return scan;
  }

  static Page page(Batch batch, List<Column> columns) {
    List<Cells> cells =
        batch.getColumnsList().stream()
            .map(
                column ->
                    new Cells(
                        ints(column.getRowEnds()),
                        longs(column.getIntegers()),
                        column.getText().toByteArray(),
                        ints(column.getTextEnds())))
            .toList();
    return new Page(columns, cells, batch.getRowCount());
  }

  private static List<String> names(List<Column> columns) {
    return columns.stream().map(Column::name).toList();
  }

  private static int[] ints(ByteString packed) {
    int[] values = new int[packed.size() / Integer.BYTES];
    packed.asReadOnlyByteBuffer().order(ByteOrder.LITTLE_ENDIAN).asIntBuffer().get(values);
    return values;
  }

  private static long[] longs(ByteString packed) {
    long[] values = new long[packed.size() / Long.BYTES];
    packed.asReadOnlyByteBuffer().order(ByteOrder.LITTLE_ENDIAN).asLongBuffer().get(values);
    return values;
  }

  @Override
  public void close() {
    core.close();
    files.close();
  }
}
