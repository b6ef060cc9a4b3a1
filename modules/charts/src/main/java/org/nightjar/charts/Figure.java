package org.nightjar.charts;

import java.awt.Dimension;
import java.awt.FontMetrics;
import java.awt.Graphics2D;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.nightjar.engine.InputException;
import org.nightjar.engine.UsageException;
import org.nightjar.engine.time.Durations;
import org.nightjar.engine.time.Nanos;
import org.nightjar.engine.time.TimeRange;
import org.nightjar.engine.time.TimeText;
import org.nightjar.engine.workspace.Workspace;

/** A timeline as a picture that stands alone: titled, with its range, its zone and its findings. */
final class Figure {
  private static final int TITLE_HEIGHT = 50;
  private static final int MARGIN = 8;
  private static final int PANEL_GAP = 6;
  private static final int MOST_LANES = 3;
  private static final int MOST_CAPTIONS = 6;
  private static final int MOST_CAPTION_LINES = 5;
  private static final int CAPTION_INDENT = 20;

  private final @Nullable String title;
  private final ChartSettings settings;
  private final Timeline timeline;
  private final List<MarkLane> lanes;
  private final List<TimeMark> numbered;
  private final List<List<String>> captions = new ArrayList<>();
  private final Dimension size;
  private final int panelsHeight;

  /**
   * @param title null for a figure within a page, which has a heading and the findings itself
   * @param height 0 for as much as the panels need
   */
  Figure(
      Workspace workspace, ChartSettings settings, @Nullable String title, int width, int height) {
    checkRange(workspace, settings);
    this.title = title == null ? null : Labels.plain(title);
    this.settings = settings;
    this.timeline =
        new Timeline(workspace, settings, width, Math.max(0, height - 2 * TITLE_HEIGHT));
    int shown = (int) timeline.choices().stream().filter(PanelChoice::isShown).count();
    if (shown == 0) {
      throw new InputException("There is nothing to draw: no panel that is shown has any data.");
    }
    Optional<String> lacking = timeline.lacking();
    if (lacking.isPresent()) {
      throw new InputException("There is nothing to draw in that range: " + lacking.get() + ".");
    }
    List<TimeMark> marks =
        timeline.marks().stream().filter(each -> timeline.scale().shows(each.when())).toList();
    this.numbered =
        marks.stream()
            .filter(mark -> title != null && mark.kind() == TimeMark.Kind.FINDING)
            .limit(height == 0 ? MOST_CAPTIONS : Math.min(MOST_CAPTIONS, height / 200))
            .toList();
    Graphics2D measurer = Rasters.measurer();
    numbered.forEach(mark -> captions.add(caption(mark, measurer.getFontMetrics(Theme.FONT))));
    this.lanes =
        MarkLane.stacked(
            marks,
            this::flagText,
            timeline.scale(),
            measurer.getFontMetrics(Theme.FONT),
            height == 0 ? MOST_LANES : Math.min(MOST_LANES, 1 + height / 400));
    int frame =
        top()
            + lanes.size() * MarkLane.HEIGHT
            + shown * PANEL_GAP
            + TimeRuler.HEIGHT
            + captions.stream().mapToInt(each -> each.size() * Heading.LINE + 2).sum()
            + MARGIN;
    this.panelsHeight =
        timeline.place(measurer, height == 0 ? 0 : Math.max(1, height - frame)).stream()
            .mapToInt(PlacedPanel::height)
            .sum();
    this.size = new Dimension(width, frame + panelsHeight);
    if (height != 0 && size.height > height) {
      throw new UsageException(
          "These panels need a height of at least "
              + size.height
              + "; give that, or fewer panels.");
    }
  }

  private static void checkRange(Workspace workspace, ChartSettings settings) {
    TimeRange extent =
        workspace
            .extent()
            .orElseThrow(() -> new InputException("There is nothing with a time to draw."));
    if (Timeline.fit(workspace, extent).intersection(settings.range()).isEmpty()) {
      throw new InputException(
          "There is nothing to draw in that range; the input covers "
              + TimeText.range(extent, settings.zone())
              + " "
              + TimeText.zone(settings.zone())
              + ".");
    }
  }

  private List<String> caption(TimeMark mark, FontMetrics metrics) {
    String text = span(mark.when()) + ": " + mark.detail();
    int width = timeline.scale().plotWidth() - CAPTION_INDENT;
    return Labels.wrap(text, metrics, width, MOST_CAPTION_LINES);
  }

  /** By its ends, since a finding's sentence tells how long it lasted. */
  private String span(TimeRange range) {
    String start = clock(range.start());
    String end = clock(range.end());
    if (range.length() >= Nanos.DAY) {
      return start + " – " + TimeText.date(range.end(), settings.zone()) + " " + end;
    }
    return start.equals(end) ? start : start + " – " + end;
  }

  private String clock(long time) {
    return TimeText.clock(time, settings.zone(), 0) + ClockChanges.suffix(time, settings.zone());
  }

  private int top() {
    return title != null ? TITLE_HEIGHT : settings.otherRun() != null ? Heading.LINE + 4 : 0;
  }

  Dimension size() {
    return size;
  }

  /** For a file's properties and for those who cannot see it. */
  String description() {
    return title == null ? "Timeline, " + subtitle() : title;
  }

  private String subtitle() {
    OtherRun other = settings.otherRun();
    return TimeText.range(settings.range(), settings.zone())
        + " ("
        + Durations.format(settings.range().length())
        + ") · "
        + ClockChanges.zoneDuring(settings.range(), settings.zone())
        + (other == null ? "" : " · " + other.explanation(settings.layout().cpu()));
  }

  List<PlacedPanel> panels() {
    return timeline.place(Rasters.measurer(), panelsHeight);
  }

  void draw(Graphics2D graphics) {
    Theme theme = settings.theme();
    TimeScale scale = timeline.scale();
    Labels.smooth(graphics);
    graphics.setColor(theme.background());
    graphics.fillRect(0, 0, size.width + 1, size.height + 1);
    if (title != null) {
      graphics.setColor(theme.text());
      graphics.setFont(Theme.HEADING.deriveFont(16f));
      graphics.drawString(
          Labels.fit(title, graphics.getFontMetrics(), scale.plotWidth()), scale.left(), 26);
    }
    int y = top();
    graphics.setFont(Theme.FONT);
    if (y > 0) {
      graphics.setColor(theme.faintText());
      graphics.drawString(
          Labels.fit(subtitle(), graphics.getFontMetrics(), scale.plotWidth()),
          scale.left(),
          y - 7);
    }
    for (MarkLane lane : lanes) {
      lane.paint(graphics, theme, y, null);
      y += MarkLane.HEIGHT;
    }
    for (PlacedPanel panel : timeline.place(graphics, panelsHeight)) {
      panel.draw(graphics, y + PANEL_GAP);
      y += PANEL_GAP + panel.height();
    }
    TimeRuler.paint(
        graphics, scale, settings.zone(), theme, y - PlacedPanel.PADDING / 2, new BitSet());
    drawCaptions(graphics, y + TimeRuler.HEIGHT);
  }

  private String flagText(TimeMark mark) {
    int index = numbered.indexOf(mark);
    return index < 0 ? mark.label() : (index + 1) + " · " + mark.label();
  }

  private void drawCaptions(Graphics2D graphics, int top) {
    int left = timeline.scale().left();
    int baseline = top + 12;
    for (int i = 0; i < captions.size(); i++) {
      graphics.setFont(Theme.HEADING);
      graphics.setColor(settings.theme().mark(TimeMark.Kind.FINDING));
      graphics.drawString(String.valueOf(i + 1), left, baseline);
      graphics.setFont(Theme.FONT);
      graphics.setColor(settings.theme().text());
      for (String line : captions.get(i)) {
        graphics.drawString(line, left + CAPTION_INDENT, baseline);
        baseline += Heading.LINE;
      }
      baseline += 2;
    }
  }
}
