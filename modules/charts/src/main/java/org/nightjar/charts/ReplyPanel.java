package org.nightjar.charts;

import static java.util.Objects.requireNonNull;

import java.awt.Color;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.nightjar.charts.DistributionPanel.Distribution;
import org.nightjar.engine.packets.PacketSource;
import org.nightjar.engine.track.DistributionTrack;
import org.nightjar.engine.track.Grid;
import org.nightjar.engine.track.Histograms;
import org.nightjar.engine.workspace.Workspace;

/** How long servers took to answer: those with most replies apart, and the rest together. */
final class ReplyPanel implements PanelKind {
  static final String ID = "replies";
  static final String OTHERS = "others";

  private static final int MOST_NAMED = 5;
  private static final int PIXELS_PER_BUCKET = 6;

  @Override
  public String id() {
    return ID;
  }

  @Override
  public String title() {
    return "Reply time";
  }

  @Override
  public String noun() {
    return "replies";
  }

  @Override
  public int weight(Workspace workspace) {
    return sources(workspace).stream().anyMatch(capture -> !capture.tracks().replyTimes().isEmpty())
        ? 3
        : 0;
  }

  @Override
  public List<PacketSource> sources(Workspace workspace) {
    return workspace.sources(PacketSource.class);
  }

  @Override
  public Panel fill(PanelRequest request) {
    Grid grid = request.grid(PIXELS_PER_BUCKET);
    Histograms others = new Histograms(grid);
    sources(request.workspace()).forEach(each -> each.tracks().otherReplyTimes().addTo(others));
    Map<String, List<DistributionTrack>> servers = servers(request.workspace());
    List<String> ranked = busiestFirst(servers);
    Set<SeriesId> highlighted = request.settings().layout().highlighted();
    List<String> wanted = new ArrayList<>(ranked);
    Set<SeriesId> found = request.ofFindings(ID);
    wanted.sort(Comparator.comparing(server -> !found.contains(SeriesId.server(server))));
    wanted.sort(Comparator.comparing(server -> !highlighted.contains(SeriesId.server(server))));

    Map<String, Histograms> named = new HashMap<>();
    for (String server : wanted) {
      Histograms own = named.size() < MOST_NAMED ? new Histograms(grid) : others;
      servers.getOrDefault(server, List.of()).forEach(track -> track.addTo(own));
      if (named.size() < MOST_NAMED && own.count() > 0) {
        named.put(server, own);
      }
    }
    List<String> inOrder = ranked.stream().filter(named::containsKey).toList();
    List<Color> colors = request.theme().byRank(inOrder.stream().map(ranked::indexOf).toList());
    List<Distribution> shown = new ArrayList<>();
    for (String server : inOrder) {
      Optional<Values> otherRun =
          request.ofOtherRun(grid, (run, moved) -> medians(server, run, moved));
      shown.add(
          new Distribution(
              server, colors.get(shown.size()), requireNonNull(named.get(server)), otherRun));
    }
    if (others.count() > 0) {
      shown.add(new Distribution(OTHERS, request.theme().neutral(), others, Optional.empty()));
    }
    return DistributionPanel.fill(
        request, ID, "to the first byte, drawn at the last; ", grid, Unit.NANOSECONDS, shown);
  }

  private Values medians(String server, Workspace run, Grid grid) {
    Histograms replies = new Histograms(grid);
    servers(run).getOrDefault(server, List.of()).forEach(track -> track.addTo(replies));
    return DistributionPanel.quantile(replies, 0.5);
  }

  private Map<String, List<DistributionTrack>> servers(Workspace workspace) {
    Map<String, List<DistributionTrack>> servers = new HashMap<>();
    for (PacketSource capture : sources(workspace)) {
      capture
          .tracks()
          .replyTimes()
          .forEach(
              (server, track) ->
                  servers.computeIfAbsent(server, first -> new ArrayList<>()).add(track));
    }
    return servers;
  }

  /** By the whole capture, so that zooming seldom changes a server's colour. */
  private static List<String> busiestFirst(Map<String, List<DistributionTrack>> servers) {
    Comparator<Map.Entry<String, List<DistributionTrack>>> byReplies =
        Comparator.comparingLong(
            server -> server.getValue().stream().mapToLong(DistributionTrack::size).sum());
    return servers.entrySet().stream()
        .sorted(byReplies.reversed().thenComparing(Map.Entry::getKey))
        .map(Map.Entry::getKey)
        .toList();
  }
}
