package org.nightjar.desktop.timeline;

import static java.util.Objects.requireNonNull;

import java.awt.Cursor;
import java.awt.Dimension;
import java.awt.Graphics;
import java.awt.Graphics2D;
import java.awt.Rectangle;
import java.awt.event.MouseAdapter;
import java.awt.event.MouseEvent;
import java.awt.event.MouseWheelEvent;
import java.util.Optional;
import java.util.function.LongFunction;
import javax.swing.JComponent;
import org.jspecify.annotations.Nullable;
import org.nightjar.charts.Labels;
import org.nightjar.charts.Overview;
import org.nightjar.charts.Theme;
import org.nightjar.charts.TimeMark;
import org.nightjar.charts.TimeScale;
import org.nightjar.charts.Timeline;
import org.nightjar.desktop.api.WorkspaceModel;
import org.nightjar.desktop.widgets.Background;
import org.nightjar.desktop.widgets.Widgets;
import org.nightjar.engine.time.TimeRange;

/** The whole run in a strip, with the visible range as a window that can be moved and resized. */
final class OverviewStrip extends JComponent {
  private static final long serialVersionUID = 1;
  private static final int STRIP_HEIGHT = 24;
  private static final int INSET = 3;
  private static final int GRIP = 4;

  private final transient WorkspaceModel model;
  private final transient Background<Optional<Overview>> reading;
  private transient Optional<Overview> overview = Optional.empty();

  OverviewStrip(WorkspaceModel model) {
    this.model = model;
    this.reading =
        new Background<>(
            read -> {
              overview = read;
              repaint();
            },
            model::notice);
    setName("overview");
    setPreferredSize(new Dimension(100, STRIP_HEIGHT));
    setToolTipText("The whole run. Drag to choose what the timeline shows; double-click for all.");
    Pointer pointer = new Pointer();
    addMouseListener(pointer);
    addMouseMotionListener(pointer);
    addMouseWheelListener(pointer);
    model.on(WorkspaceModel.Change.DATA, this::read);
    model.on(WorkspaceModel.Change.ZOOM, this::repaint);
    model.on(WorkspaceModel.Change.SELECTION, this::repaint);
    model.on(WorkspaceModel.Change.CLOSED, reading::cancel);
    TimelineState.of(model).onChange(this::repaint);
    read();
  }

  private void read() {
    reading.request(
        cancellation ->
            model
                .data()
                .extent()
                .map(all -> new Overview(model.data(), Timeline.fit(model.data(), all))));
  }

  private Optional<TimeScale> scale() {
    return overview.map(
        all -> new TimeScale(all.range(), INSET, Math.max(1, getWidth() - 2 * INSET)));
  }

  @Override
  protected void paintComponent(Graphics original) {
    TimeScale scale = scale().orElse(null);
    if (scale == null) {
      return;
    }
    Graphics2D graphics = (Graphics2D) original.create();
    Labels.smooth(graphics);
    Theme theme = Widgets.theme();
    Rectangle area = new Rectangle(INSET, 1, scale.plotWidth(), getHeight() - 2);
    graphics.setColor(Theme.translucent(theme.neutral(), 36));
    graphics.fill(area);
    overview.ifPresent(
        all ->
            all.paint(
                graphics, new Rectangle(area.x, area.y + 5, area.width, area.height - 5), theme));
    for (TimeMark mark : TimelineState.of(model).marks()) {
      graphics.setColor(theme.mark(mark.kind()));
      graphics.fill(spanOf(mark.when(), scale, area.y, 3));
    }
    graphics.setColor(Theme.translucent(theme.accent(), 70));
    model.selection().ifPresent(each -> graphics.fill(spanOf(each, scale, area.y, area.height)));
    model
        .zoom()
        .ifPresent(each -> paintWindow(graphics, spanOf(each, scale, area.y, area.height), area));
    graphics.dispose();
  }

  private static Rectangle spanOf(TimeRange range, TimeScale scale, int top, int height) {
    int left = Math.min(scale.xOf(range.start()), scale.right() - 3);
    return new Rectangle(left, top, Math.max(3, scale.xOf(range.end()) - left), height);
  }

  private static void paintWindow(Graphics2D graphics, Rectangle window, Rectangle area) {
    Theme theme = Widgets.theme();
    int right = window.x + window.width;
    graphics.setColor(Theme.translucent(theme.background(), 120));
    graphics.fillRect(area.x, area.y, window.x - area.x, area.height);
    graphics.fillRect(right, area.y, area.x + area.width - right, area.height);
    graphics.setColor(theme.text());
    graphics.drawRect(window.x, area.y - 1, window.width, area.height + 1);
    for (int x : new int[] {window.x - 2, right}) {
      graphics.fillRoundRect(x, area.y + area.height / 4, 3, area.height / 2, 2, 2);
    }
  }

  private final class Pointer extends MouseAdapter {
    /** The range to show, given the time under the pointer. */
    private @Nullable LongFunction<TimeRange> drag;

    @Override
    public void mousePressed(MouseEvent event) {
      drag = scale().map(scale -> dragFrom(scale, event.getX())).orElse(null);
    }

    private LongFunction<TimeRange> dragFrom(TimeScale scale, int x) {
      long pressed = scale.timeAt(x);
      TimeRange window = model.zoom().orElse(null);
      return switch (cursorAt(scale, x)) {
        case Cursor.MOVE_CURSOR ->
            time -> Zoom.moved(requireNonNull(window), (double) (time - pressed) / window.length());
        case Cursor.W_RESIZE_CURSOR -> between(requireNonNull(window).end());
        case Cursor.E_RESIZE_CURSOR -> between(requireNonNull(window).start());
        default -> between(pressed);
      };
    }

    private LongFunction<TimeRange> between(long fixed) {
      return time -> new TimeRange(Math.min(fixed, time), Math.max(fixed, time));
    }

    /** A narrow window has its grips outside, so that it can still be moved. */
    private int cursorAt(TimeScale scale, int x) {
      Rectangle window = model.zoom().map(each -> spanOf(each, scale, 0, 1)).orElse(null);
      if (window == null || x < window.x - 2 * GRIP || x > window.getMaxX() + 2 * GRIP) {
        return Cursor.TEXT_CURSOR;
      }
      int inside = window.width > 4 * GRIP ? GRIP : -GRIP / 2;
      return x < window.x + inside
          ? Cursor.W_RESIZE_CURSOR
          : x > window.getMaxX() - inside ? Cursor.E_RESIZE_CURSOR : Cursor.MOVE_CURSOR;
    }

    @Override
    public void mouseMoved(MouseEvent event) {
      scale()
          .ifPresent(scale -> setCursor(Cursor.getPredefinedCursor(cursorAt(scale, event.getX()))));
    }

    @Override
    public void mouseDragged(MouseEvent event) {
      LongFunction<TimeRange> now = drag;
      if (now != null) {
        scale()
            .map(scale -> now.apply(scale.timeAt(event.getX())))
            .filter(range -> !range.isEmpty())
            .ifPresent(model::zoomTo);
      }
    }

    @Override
    public void mouseClicked(MouseEvent event) {
      if (event.getClickCount() == 2) {
        model.zoomTo(null);
      } else {
        scale().ifPresent(scale -> Zoom.centre(model, scale.timeAt(event.getX()), Long.MAX_VALUE));
      }
    }

    @Override
    public void mouseWheelMoved(MouseWheelEvent event) {
      Zoom.pan(model, event.getPreciseWheelRotation() / 4);
    }
  }
}
