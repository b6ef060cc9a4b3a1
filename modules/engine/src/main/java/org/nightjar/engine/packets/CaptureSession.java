package org.nightjar.engine.packets;

import com.google.protobuf.ByteString;
import java.nio.ByteOrder;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.nightjar.engine.core.CoreSession;
import org.nightjar.engine.table.Cells;
import org.nightjar.engine.table.Column;
import org.nightjar.engine.table.Details;
import org.nightjar.engine.table.Page;
import org.nightjar.engine.time.TimeRange;
import org.nightjar.proto.core.AddFiles;
import org.nightjar.proto.core.Batch;
import org.nightjar.proto.core.CaptureFile;
import org.nightjar.proto.core.DescribeFrame;
import org.nightjar.proto.core.FrameDetail;
import org.nightjar.proto.core.OpenCapture;
import org.nightjar.proto.core.ReadFrames;
import org.nightjar.proto.core.Request;
import org.nightjar.proto.core.Scan;

/** One pass of the core over a capture, and with an index, random access to what it has passed. */
final class CaptureSession implements AutoCloseable {
  private final CoreSession core;
  private final Set<PacketSource.Part> known = new HashSet<>();

  CaptureSession(List<PacketSource.Part> parts, @Nullable Path index, Consumer<String> warnings) {
    core = new CoreSession(warnings);
    OpenCapture.Builder open = OpenCapture.newBuilder().addAllFiles(unknown(parts));
    if (index != null) {
      open.setIndexPath(ByteString.copyFromUtf8(index.toString()));
    }
    try {
      core.call(Request.newBuilder().setOpenCapture(open));
    } catch (RuntimeException e) {
      core.close();
      throw e;
    }
  }

  /** Adds those of the parts that are new. */
  void add(List<PacketSource.Part> parts) {
    List<CaptureFile> files = unknown(parts);
    if (!files.isEmpty()) {
      core.call(Request.newBuilder().setAddFiles(AddFiles.newBuilder().addAllFiles(files)));
    }
  }

  private List<CaptureFile> unknown(List<PacketSource.Part> parts) {
    List<CaptureFile> files = new ArrayList<>();
    for (PacketSource.Part part : parts) {
      if (known.add(part)) {
        files.add(
            CaptureFile.newBuilder()
                .setPath(ByteString.copyFromUtf8(part.path().toString()))
                .setName(part.name())
                .setShiftNs(part.shift())
                .build());
      }
    }
    return files;
  }

  Batch scan(List<Column> columns, TimeRange range, int frames, boolean growing) {
    Scan.Builder scan =
        Scan.newBuilder().addAllFields(names(columns)).setMaxFrames(frames).setGrowing(growing);
    if (!range.equals(TimeRange.ALL)) {
      scan.getRangeBuilder().setSinceNs(range.start()).setUntilNs(range.end());
    }
    return core.call(Request.newBuilder().setScan(scan)).getBatch();
  }

  Page read(int[] rows, List<Column> columns) {
    ReadFrames.Builder read = ReadFrames.newBuilder().addAllFields(names(columns));
    Arrays.stream(rows).forEach(read::addRows);
    return page(core.call(Request.newBuilder().setReadFrames(read)).getBatch(), columns);
  }

  Details describe(int row) {
    FrameDetail detail =
        core.call(Request.newBuilder().setDescribeFrame(DescribeFrame.newBuilder().setRow(row)))
            .getDetail();
    List<Details.Field> tree =
        detail.getNodesList().stream()
            .map(
                node ->
                    new Details.Field(
                        node.getDepth(),
                        node.getField(),
                        node.getText(),
                        node.getOffset(),
                        node.getLength()))
            .toList();
    return new Details.Fields(tree, detail.getSources(0).getData().asReadOnlyByteBuffer().slice());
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
  }
}
