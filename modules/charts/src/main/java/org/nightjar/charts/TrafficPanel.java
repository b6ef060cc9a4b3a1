package org.nightjar.charts;

import java.awt.Color;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.IntToDoubleFunction;
import org.jspecify.annotations.Nullable;
import org.nightjar.engine.logs.Level;
import org.nightjar.engine.packets.PacketSource;
import org.nightjar.engine.packets.PacketTracks;
import org.nightjar.engine.packets.TcpTrouble;
import org.nightjar.engine.time.Durations;
import org.nightjar.engine.time.Nanos;
import org.nightjar.engine.track.Buckets;
import org.nightjar.engine.track.Grid;
import org.nightjar.engine.track.Track;
import org.nightjar.engine.workspace.Workspace;

/** Bits on the wire over all captures, split by direction, with TCP trouble hanging beneath. */
final class TrafficPanel implements PanelKind {
  private static final int PIXELS_PER_BAR = 5;
  private static final Unit UNIT = Unit.BITS_PER_SECOND;

  @Override
  public String id() {
    return "traffic";
  }

  @Override
  public String title() {
    return "Traffic";
  }

  @Override
  public String noun() {
    return "packets";
  }

  @Override
  public int weight(Workspace workspace) {
    return DataGaps.extentOf(sources(workspace)).isEmpty() ? 0 : 3;
  }

  @Override
  public List<PacketSource> sources(Workspace workspace) {
    return workspace.sources(PacketSource.class);
  }

  @Override
  public Panel fill(PanelRequest request) {
    Grid grid = request.grid(PIXELS_PER_BAR);
    String subtitle = "mean over " + Durations.format(grid.width());
    Panel panel = request.panel(id(), subtitle, new AmountAxis(UNIT, false), 1);
    addThroughput(panel, request.workspace(), grid, request.theme());
    request
        .ofOtherRun(grid, this::total)
        .ifPresent(total -> panel.addOtherTotal(total, UNIT, request.theme()));
    addTrouble(panel, request.workspace(), grid, request.theme());
    return panel;
  }

  /** Bits per second in both directions. */
  Values total(Workspace workspace, Grid grid) {
    return bits(workspace, grid, sum(workspace, PacketTracks::bytes, grid)::rate);
  }

  private void addThroughput(Panel panel, Workspace workspace, Grid grid, Theme theme) {
    Buckets bytes = sum(workspace, PacketTracks::bytes, grid);
    Values all = bits(workspace, grid, bytes::rate);
    Values in = bits(workspace, grid, sum(workspace, PacketTracks::bytesIn, grid)::rate);
    Values out = bits(workspace, grid, sum(workspace, PacketTracks::bytesOut, grid)::rate);
    Color green = Theme.mix(theme.series().get(2), theme.background(), 0.3);
    List<Panel.Part> parts = new ArrayList<>();
    if (in.sum() + out.sum() == 0) {
      parts.add(new Panel.Part(panel.addSeries("all packets", green), all));
    } else {
      parts.add(new Panel.Part(panel.addSeries("in", green), in));
      parts.add(new Panel.Part(panel.addSeries("out", theme.accent()), out));
      Values unknown = all.plus(in.plus(out).map(known -> -known));
      if (unknown.sum() > all.sum() * 1e-9) {
        parts.add(new Panel.Part(panel.addSeries("direction unknown", theme.neutral()), unknown));
      }
    }
    parts.forEach(part -> panel.report(part.series(), "mean", part.amounts(), UNIT));
    if (grid.width() > Nanos.SECOND) {
      Color faint = Theme.mix(theme.neutral(), theme.background(), theme.isDark() ? 0.3 : 0.5);
      Series busiest = panel.addSeries("busiest second", faint);
      Values peaks = bits(workspace, grid, bytes::high);
      panel.addArea(busiest, peaks, 255);
      panel.report(busiest, "peak", peaks, UNIT);
    }
    panel.addStack(grid, parts);
  }

  private void addTrouble(Panel panel, Workspace workspace, Grid grid, Theme theme) {
    List<Panel.Part> parts = new ArrayList<>();
    for (TcpTrouble kind : TcpTrouble.values()) {
      Values seen =
          new Values(grid, sum(workspace, tracks -> tracks.trouble().get(kind), grid)::sum);
      long count = (long) seen.sum();
      if (count > 0) {
        String name = kind.noun() + "s";
        String label = String.format(Locale.ROOT, "%,d %s", count, count == 1 ? kind.noun() : name);
        Series series = panel.addSeries(name, label, color(kind, theme));
        parts.add(new Panel.Part(series, seen));
        panel.report(series.labelled(name), "count", seen, Unit.COUNT);
      }
    }
    panel.addHangingBars(grid, parts);
  }

  private static Color color(TcpTrouble kind, Theme theme) {
    return switch (kind) {
      case RETRANSMISSION -> theme.level(Level.WARN);
      case LOST_SEGMENT -> theme.series().get(3);
      case ZERO_WINDOW -> theme.series().get(6);
      case RESET -> theme.level(Level.ERROR);
    };
  }

  private Values bits(Workspace workspace, Grid grid, IntToDoubleFunction bytes) {
    Values bits = new Values(grid, bucket -> bytes.applyAsDouble(bucket) * Byte.SIZE);
    return DataGaps.known(bits, sources(workspace), workspace);
  }

  private Buckets sum(
      Workspace workspace, Function<PacketTracks, @Nullable Track> track, Grid grid) {
    Buckets buckets = new Buckets(grid);
    buckets.watch(grid.range());
    sources(workspace).stream()
        .map(capture -> track.apply(capture.tracks()))
        .filter(Objects::nonNull)
        .forEach(each -> each.addTo(buckets));
    return buckets;
  }
}
