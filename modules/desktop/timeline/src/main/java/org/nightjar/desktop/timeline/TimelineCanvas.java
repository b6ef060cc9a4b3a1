package org.nightjar.desktop.timeline;

import java.awt.Cursor;
import java.awt.Dimension;
import java.awt.FontMetrics;
import java.awt.Graphics;
import java.awt.Graphics2D;
import java.awt.Rectangle;
import java.awt.RenderingHints;
import java.awt.image.BufferedImage;
import java.util.Optional;
import javax.swing.JComponent;
import javax.swing.UIManager;
import org.jspecify.annotations.Nullable;
import org.nightjar.charts.ChartSettings;
import org.nightjar.charts.Theme;
import org.nightjar.charts.Timeline;
import org.nightjar.desktop.api.Background;
import org.nightjar.desktop.api.Widgets;
import org.nightjar.desktop.api.WorkspaceModel;
import org.nightjar.engine.time.TimeRange;
import org.nightjar.engine.time.TimeText;

/**
 * Shows the charts, which are drawn into a picture off the event thread. The selection and the
 * crosshair are painted over that picture, so moving them redraws no plot.
 */
final class TimelineCanvas extends JComponent {
  private static final long serialVersionUID = 1;
  private static final int NO_POINTER = -1;

  /** Everything a picture depends on but the data. */
  private record Wanted(ChartSettings settings, Dimension size, double pixelScale) {}

  private record Picture(Wanted of, BufferedImage image) {}

  private final transient WorkspaceModel model;
  private final transient Background<Picture> drawing;
  private transient @Nullable Wanted requested;
  private transient @Nullable Picture picture;
  private int pointer = NO_POINTER;

  TimelineCanvas(WorkspaceModel model) {
    this.model = model;
    this.drawing = new Background<>(this::show, model::notice);
    setName("timeline");
    setOpaque(true);
    setFocusable(true);
    setCursor(Cursor.getPredefinedCursor(Cursor.CROSSHAIR_CURSOR));
    model.on(
        WorkspaceModel.Change.DATA,
        () -> {
          requested = null;
          repaint();
        });
    model.on(WorkspaceModel.Change.OVERLAYS, this::repaint);
    model.on(WorkspaceModel.Change.ZOOM, this::repaint);
    model.on(WorkspaceModel.Change.SELECTION, this::repaint);
  }

  /** The scale of what is on the screen, which is what the user aims at. */
  Optional<TimeScale> scale() {
    return Optional.ofNullable(picture)
        .map(shown -> new TimeScale(shown.of.settings.range(), shown.of.size.width));
  }

  void pointAt(int x) {
    pointer = x;
    repaint();
  }

  void pointAway() {
    pointAt(NO_POINTER);
  }

  private void show(Picture drawn) {
    picture = drawn;
    repaint();
  }

  @Override
  protected void paintComponent(Graphics original) {
    Graphics2D graphics = (Graphics2D) original.create();
    graphics.setRenderingHint(
        RenderingHints.KEY_TEXT_ANTIALIASING, RenderingHints.VALUE_TEXT_ANTIALIAS_ON);
    graphics.setFont(UIManager.getFont("Label.font"));
    Theme theme = Widgets.theme();
    graphics.setColor(theme.background());
    graphics.fillRect(0, 0, getWidth(), getHeight());
    model
        .visibleRange()
        .ifPresent(
            range ->
                request(
                    new Wanted(
                        TimelineView.settings(model, range),
                        getSize(),
                        graphics.getTransform().getScaleX())));
    if (picture != null) {
      graphics.drawImage(picture.image, 0, 0, picture.of.size.width, picture.of.size.height, null);
    }
    scale()
        .ifPresentOrElse(
            scale -> {
              model
                  .selection()
                  .ifPresent(selection -> paintSelection(graphics, scale, selection, theme));
              paintCrosshair(graphics, scale, theme);
            },
            () -> paintReason(graphics, theme));
    graphics.dispose();
  }

  private void request(Wanted wanted) {
    if (!wanted.equals(requested)) {
      requested = wanted;
      drawing.request(cancellation -> draw(wanted));
    }
  }

  private Picture draw(Wanted wanted) {
    BufferedImage image =
        new BufferedImage(
            (int) Math.ceil(wanted.size.width * wanted.pixelScale),
            (int) Math.ceil(wanted.size.height * wanted.pixelScale),
            BufferedImage.TYPE_INT_RGB);
    Graphics2D graphics = image.createGraphics();
    graphics.scale(wanted.pixelScale, wanted.pixelScale);
    Timeline.draw(model.data(), wanted.settings, graphics, new Rectangle(wanted.size));
    graphics.dispose();
    return new Picture(wanted, image);
  }

  private void paintSelection(
      Graphics2D graphics, TimeScale scale, TimeRange selection, Theme theme) {
    if (selection.intersection(scale.range()).isEmpty()) {
      return;
    }
    int left = scale.xOf(selection.start());
    int right = scale.xOf(selection.end());
    graphics.setColor(Theme.translucent(theme.accent(), 34));
    graphics.fillRect(left, 0, right - left, getHeight());
    graphics.setColor(Theme.translucent(theme.accent(), 170));
    graphics.drawLine(left, 0, left, getHeight());
    graphics.drawLine(right, 0, right, getHeight());
  }

  private void paintCrosshair(Graphics2D graphics, TimeScale scale, Theme theme) {
    if (pointer < Timeline.LEFT_MARGIN || pointer > Timeline.LEFT_MARGIN + scale.plotWidth()) {
      return;
    }
    String time =
        TimeText.dateTime(
            scale.timeAt(pointer),
            model.data().zone(),
            TimeText.digitsFor(scale.range().length() / 10));
    FontMetrics metrics = graphics.getFontMetrics();
    int width = metrics.stringWidth(time) + 12;
    int left = Math.max(0, Math.min(pointer - width / 2, getWidth() - width));
    int top = getHeight() - metrics.getHeight() - 3;
    graphics.setColor(theme.faintText());
    graphics.drawLine(pointer, 0, pointer, top);
    graphics.setColor(theme.text());
    graphics.fillRoundRect(left, top, width, metrics.getHeight() + 2, 6, 6);
    graphics.setColor(theme.background());
    graphics.drawString(time, left + 6, top + 1 + metrics.getAscent());
  }

  private void paintReason(Graphics2D graphics, Theme theme) {
    String reason =
        model.isLive()
            ? "Waiting for the first data…"
            : model.isLoading() || requested != null
                ? "Loading…"
                : "There is nothing with a time to draw.";
    graphics.setColor(theme.faintText());
    graphics.drawString(
        reason, (getWidth() - graphics.getFontMetrics().stringWidth(reason)) / 2, getHeight() / 2);
  }
}
