package org.nightjar.desktop.timeline;

import java.awt.Graphics;
import java.awt.Graphics2D;
import java.awt.Point;
import java.awt.event.MouseEvent;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import javax.swing.JComponent;
import javax.swing.JScrollBar;
import javax.swing.ToolTipManager;
import javax.swing.UIManager;
import org.jspecify.annotations.Nullable;
import org.nightjar.charts.ChartSettings;
import org.nightjar.charts.Labels;
import org.nightjar.charts.MarkLane;
import org.nightjar.charts.PanelChoice;
import org.nightjar.charts.Theme;
import org.nightjar.charts.TimeMark;
import org.nightjar.charts.TimeRuler;
import org.nightjar.charts.TimeScale;
import org.nightjar.charts.TimelinePicture;
import org.nightjar.desktop.api.WorkspaceModel;
import org.nightjar.desktop.widgets.Background;
import org.nightjar.desktop.widgets.Widgets;
import org.nightjar.engine.time.Nanos;
import org.nightjar.engine.time.TimeRange;

/**
 * Shows the charts, which are drawn into a picture off the event thread. Zooming moves the last
 * picture until the next is ready, and the selection and the crosshair are painted over it.
 */
final class TimelineCanvas extends JComponent {
  /** How many pictures have been drawn, as a client property. */
  static final String PICTURES = "pictures";

  private static final long serialVersionUID = 1;
  private static final int SCROLL_BAR_WIDTH = 10;
  private static final int REST_PER_WORK = 20;
  private static final long LONGEST_REST = 5 * Nanos.SECOND;

  /** Everything a picture depends on but the data. */
  private record Wanted(ChartSettings settings, int width, int height, double pixelScale) {}

  private final transient WorkspaceModel model;
  private final transient TimelineState state;
  private final transient Background<TimelinePicture> drawing;
  private final transient Glide glide = new Glide(this::repaint);
  private final JScrollBar scrollBar = new JScrollBar(JScrollBar.VERTICAL, 0, 0, 0, 0);
  private transient @Nullable Wanted requested;
  private transient @Nullable TimelinePicture picture;
  private transient @Nullable Painted painted;
  private transient OptionalInt dropLine = OptionalInt.empty();
  private @Nullable Point pointer;
  private @Nullable String failure;
  private boolean dragging;
  private int pictures;
  private long requestedAt;
  private long restsUntil = System.nanoTime();

  TimelineCanvas(WorkspaceModel model) {
    this.model = model;
    this.state = TimelineState.of(model);
    this.drawing = new Background<>(this::show, this::showFailure);
    setName("timeline");
    setOpaque(true);
    setFocusable(true);
    scrollBar.setName("timelineScroll");
    scrollBar.setVisible(false);
    scrollBar.setUnitIncrement(24);
    scrollBar.addAdjustmentListener(event -> repaint());
    add(scrollBar);
    ToolTipManager.sharedInstance().registerComponent(this);
    model.on(WorkspaceModel.Change.DATA, this::dataChanged);
    model.on(WorkspaceModel.Change.ZOOM, this::repaint);
    model.on(WorkspaceModel.Change.SELECTION, this::repaint);
    model.on(WorkspaceModel.Change.CLOSED, drawing::cancel);
    state.onChange(this::repaint);
  }

  /** A picture costs more as the rows grow, and must not take the cores from indexing them. */
  private void dataChanged() {
    if (!model.isLoading() || System.nanoTime() - restsUntil >= 0) {
      requested = null;
      repaint();
    }
  }

  Optional<Painted> painted() {
    return Optional.ofNullable(painted);
  }

  /** The panels that there is data for, from the top down. */
  List<PanelChoice> choices() {
    return picture == null ? List.of() : picture.timeline().choices();
  }

  /** While {@code isDragging}, the values under the pointer would be in the way. */
  void pointAt(@Nullable Point point, boolean isDragging) {
    pointer = point;
    dragging = isDragging;
    repaint();
  }

  Optional<Point> pointer() {
    return Optional.ofNullable(pointer);
  }

  /** Where a panel that is being dragged would go. */
  void showDropLine(OptionalInt y) {
    dropLine = y;
    repaint();
  }

  void skipGlide() {
    glide.skip();
  }

  /** False if all panels show anyway. */
  boolean scroll(double steps) {
    scrollBar.setValue(
        scrollBar.getValue() + (int) Math.round(steps * scrollBar.getUnitIncrement()));
    return scrollBar.isVisible();
  }

  private void showFailure(String sentence) {
    picture = null;
    failure = sentence;
    repaint();
  }

  private void show(TimelinePicture drawn) {
    failure = null;
    picture = drawn;
    long now = System.nanoTime();
    restsUntil = now + Math.min(LONGEST_REST, REST_PER_WORK * (now - requestedAt));
    putClientProperty(PICTURES, ++pictures);
    fitScrollBar(drawn);
    repaint();
  }

  private void fitScrollBar(TimelinePicture drawn) {
    PanelStack stack = stackOf(drawn);
    int height = rulerTop() - stack.scrollingTop();
    scrollBar.setBounds(
        getWidth() - SCROLL_BAR_WIDTH, stack.scrollingTop(), SCROLL_BAR_WIDTH, height);
    scrollBar.setValues(
        Math.min(scrollBar.getValue(), stack.overflow()), height, 0, height + stack.overflow());
    scrollBar.setBlockIncrement(height);
    scrollBar.setVisible(stack.overflow() > 0);
    scrollBar.validate();
  }

  private PanelStack stackOf(TimelinePicture drawn) {
    return new PanelStack(drawn.panels(), drawn.laneHeight(), rulerTop(), scrollBar.getValue());
  }

  private int rulerTop() {
    return getHeight() - TimeRuler.HEIGHT;
  }

  @Override
  public @Nullable String getToolTipText(MouseEvent event) {
    return painted().flatMap(now -> Hints.at(now, event.getPoint())).orElse(null);
  }

  @Override
  protected void paintComponent(Graphics original) {
    Graphics2D graphics = (Graphics2D) original.create();
    Labels.smooth(graphics);
    graphics.setColor(Widgets.theme().background());
    graphics.fillRect(0, 0, getWidth(), getHeight());
    TimeRange wanted = model.visibleRange().orElse(null);
    if (wanted != null) {
      double pixelScale = graphics.getTransform().getScaleX();
      request(
          new Wanted(state.settings(wanted, Widgets.theme()), getWidth(), rulerTop(), pixelScale));
    }
    painted = null;
    if (picture == null || wanted == null || picture.panels().isEmpty()) {
      paintReason(graphics);
    } else {
      TimeScale scale = picture.timeline().scale().showing(glide.towards(wanted));
      MarkLane lane =
          new MarkLane(
              picture.timeline().marks(),
              TimeMark::label,
              scale,
              graphics.getFontMetrics(Theme.FONT));
      painted = new Painted(picture, scale, lane, stackOf(picture), rulerTop());
      paintPanels(graphics, painted);
    }
    graphics.dispose();
  }

  private void request(Wanted wanted) {
    if (!wanted.equals(requested)) {
      requested = wanted;
      requestedAt = System.nanoTime();
      drawing.request(
          cancellation ->
              new TimelinePicture(
                  model.data(), wanted.settings, wanted.width, wanted.height, wanted.pixelScale));
    }
  }

  private void paintPanels(Graphics2D graphics, Painted now) {
    for (PanelStack.Row row : now.stack().rows()) {
      Graphics2D clipped = (Graphics2D) graphics.create();
      clipped.clipRect(0, row.first(), getWidth(), row.end() - row.first());
      now.picture().paint(clipped, row.panel(), row.top(), now.scale().range());
      PanelButtons.paint(clipped, row, pointer, now.theme());
      clipped.dispose();
    }
    if (now.picture().laneHeight() > 0) {
      now.lane().paint(graphics, now.theme(), 0, state.chosenMark().orElse(null));
    }

    Overlays overlays = new Overlays(graphics, now, getWidth());
    model.selection().ifPresent(overlays::paintSelection);
    dropLine.ifPresent(overlays::paintDropLine);
    if (pointer != null) {
      overlays.paintPointer(pointer, /* withValues= */ !dragging);
    }
    overlays.paintRuler();
  }

  private void paintReason(Graphics2D graphics) {
    String reason;
    if (failure != null) {
      reason = failure;
    } else if (!choices().isEmpty()) {
      reason = "Every track is hidden. Tracks, above, brings them back.";
    } else if (model.isLive()) {
      reason = "Waiting for the first data…";
    } else if (model.isLoading() || (requested != null && picture == null)) {
      reason = "Loading…";
    } else {
      reason = "There is nothing with a time to draw.";
    }
    graphics.setFont(UIManager.getFont("Label.font"));
    graphics.setColor(Widgets.theme().faintText());
    graphics.drawString(
        reason, (getWidth() - graphics.getFontMetrics().stringWidth(reason)) / 2, getHeight() / 2);
  }
}
