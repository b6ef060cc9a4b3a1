package org.nightjar.charts;

import java.awt.Color;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.IntStream;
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

  @Override
  public int weight(Workspace workspace) {
    return workspace.sources(PacketSource.class).stream()
            .anyMatch(capture -> capture.status().extent() != null)
        ? 3
        : 0;
  }

  @Override
  public Panel fill(Workspace workspace, ChartSettings settings, int pixels) {
    Grid grid = Grid.covering(settings.range(), pixels / PIXELS_PER_BAR);
    Panel panel =
        new Panel(settings, "Traffic", "mean over " + Durations.format(grid.width()), "bit/s", 1);
    List<PacketTracks> captures =
        workspace.sources(PacketSource.class).stream().map(PacketSource::tracks).toList();
    addThroughput(panel, captures, grid, settings.theme());
    addTrouble(panel, captures, grid, settings.theme());
    return panel;
  }

  private static void addThroughput(
      Panel panel, List<PacketTracks> captures, Grid grid, Theme theme) {
    Buckets all = sum(captures, PacketTracks::bytes, grid);
    Buckets in = sum(captures, PacketTracks::bytesIn, grid);
    Buckets out = sum(captures, PacketTracks::bytesOut, grid);
    boolean directed = total(in) + total(out) > 0;
    Color green = Theme.mix(theme.series().get(2), theme.background(), 0.3);
    if (grid.width() > Nanos.SECOND) {
      Color faint = Theme.mix(directed ? theme.neutral() : green, theme.background(), 0.65);
      panel.addSteps(grid, bucket -> all.high(bucket) * Byte.SIZE, faint);
      panel.addLegend("busiest second", faint);
    }
    panel.addSteps(
        grid, bucket -> all.rate(bucket) * Byte.SIZE, directed ? theme.neutral() : green);
    if (directed) {
      Color blue = Theme.mix(theme.series().get(1), theme.background(), 0.4);
      panel.addSteps(grid, bucket -> (in.rate(bucket) + out.rate(bucket)) * Byte.SIZE, blue);
      panel.addSteps(grid, bucket -> in.rate(bucket) * Byte.SIZE, green);
      panel.addLegend("in", green);
      panel.addLegend("out", blue);
      if (total(all) > total(in) + total(out)) {
        panel.addLegend("direction unknown", theme.neutral());
      }
    }
  }

  private static void addTrouble(Panel panel, List<PacketTracks> captures, Grid grid, Theme theme) {
    List<Panel.Layer> layers = new ArrayList<>();
    for (TcpTrouble kind : TcpTrouble.values()) {
      Buckets seen = sum(captures, tracks -> tracks.trouble().get(kind), grid);
      long count = (long) total(seen);
      if (count > 0) {
        layers.add(new Panel.Layer(seen::sum, color(kind, theme)));
        panel.addLegend(
            String.format(Locale.ROOT, "%,d %s%s", count, kind.noun(), count == 1 ? "" : "s"),
            color(kind, theme));
      }
    }
    panel.addHangingBars(grid, layers);
  }

  private static Color color(TcpTrouble kind, Theme theme) {
    return switch (kind) {
      case RETRANSMISSION -> theme.level(Level.WARN);
      case LOST_SEGMENT -> theme.series().get(3);
      case ZERO_WINDOW -> theme.series().get(6);
      case RESET -> theme.level(Level.ERROR);
    };
  }

  private static Buckets sum(
      List<PacketTracks> captures, Function<PacketTracks, @Nullable Track> track, Grid grid) {
    Buckets buckets = new Buckets(grid);
    buckets.watch(grid.range());
    captures.stream().map(track).filter(Objects::nonNull).forEach(each -> each.addTo(buckets));
    return buckets;
  }

  private static double total(Buckets buckets) {
    return IntStream.range(0, buckets.grid().count()).mapToDouble(buckets::sum).sum();
  }
}
