package org.nightjar.desktop.timeline;

import java.awt.Component;
import java.awt.KeyEventDispatcher;
import java.awt.KeyboardFocusManager;
import java.awt.event.KeyEvent;
import java.util.EnumSet;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import javax.swing.JComponent;
import javax.swing.KeyStroke;
import javax.swing.Timer;
import javax.swing.text.JTextComponent;
import org.jspecify.annotations.Nullable;
import org.nightjar.desktop.api.WorkspaceModel;
import org.nightjar.desktop.widgets.Widgets;
import org.nightjar.engine.time.TimeRange;

/** The timeline's keys. Those that zoom and pan move it smoothly for as long as they are held. */
final class TimelineKeys {
  private enum Move {
    IN("W", "UP"),
    OUT("S", "DOWN"),
    EARLIER("A", "LEFT"),
    LATER("D", "RIGHT");

    private final String anywhere;
    private final String whenFocused;

    Move(String anywhere, String whenFocused) {
      this.anywhere = anywhere;
      this.whenFocused = whenFocused;
    }

    boolean hasKey(int code) {
      return Stream.of(anywhere, whenFocused)
          .anyMatch(key -> KeyStroke.getKeyStroke(key).getKeyCode() == code);
    }
  }

  private static final double ZOOM_PER_FRAME = 1.04;
  private static final double PAN_PER_FRAME = 0.016;

  /** A tap moves by as many frames as pass before a held key takes over. */
  private static final int FRAMES_PER_TAP = 6;

  private final TimelineCanvas canvas;
  private final WorkspaceModel model;
  private final Set<Move> held = EnumSet.noneOf(Move.class);
  private final Timer frames = new Timer(Glide.FRAME_MILLIS, event -> advance());
  private final KeyEventDispatcher releases = this::noteRelease;
  private @Nullable Component focusWhenPressed;

  private TimelineKeys(TimelineCanvas canvas, WorkspaceModel model) {
    this.canvas = canvas;
    this.model = model;
    frames.setInitialDelay(FRAMES_PER_TAP * Glide.FRAME_MILLIS);
  }

  static void install(TimelineCanvas canvas, WorkspaceModel model) {
    TimelineKeys keys = new TimelineKeys(canvas, model);
    for (Move move : Move.values()) {
      keys.bindAnywhere(move.anywhere, () -> keys.press(move));
      Widgets.bind(canvas, move.whenFocused, () -> keys.press(move));
    }
    keys.bindAnywhere("F", () -> model.selection().ifPresent(model::zoomTo));
    Widgets.bind(canvas, "HOME", () -> Zoom.toEnd(model, TimeRange::start));
    Widgets.bind(canvas, "END", () -> Zoom.toEnd(model, TimeRange::end));
    Widgets.bind(canvas, "PAGE_UP", () -> canvas.scroll(-3));
    Widgets.bind(canvas, "PAGE_DOWN", () -> canvas.scroll(3));

    keys.bindAnywhere("OPEN_BRACKET", () -> CpuMenu.stepWindow(model, -1));
    keys.bindAnywhere("CLOSE_BRACKET", () -> CpuMenu.stepWindow(model, 1));
  }

  /** Anywhere in the window, unless the user is typing. */
  private void bindAnywhere(String key, Runnable action) {
    canvas.registerKeyboardAction(
        event -> {
          if (!(focusOwner() instanceof JTextComponent text && text.isEditable())) {
            action.run();
          }
        },
        KeyStroke.getKeyStroke(key),
        JComponent.WHEN_IN_FOCUSED_WINDOW);
  }

  private static @Nullable Component focusOwner() {
    return KeyboardFocusManager.getCurrentKeyboardFocusManager().getFocusOwner();
  }

  private void press(Move move) {
    if (held.add(move)) {
      focusWhenPressed = focusOwner();
      if (!frames.isRunning()) {
        KeyboardFocusManager.getCurrentKeyboardFocusManager().addKeyEventDispatcher(releases);
      }
      step(move, FRAMES_PER_TAP);
      frames.restart();
    }
  }

  /** Whatever modifiers are down by then. */
  private boolean noteRelease(KeyEvent event) {
    if (event.getID() == KeyEvent.KEY_RELEASED) {
      held.removeIf(move -> move.hasKey(event.getKeyCode()));
    }
    return false;
  }

  private void advance() {
    // A release in another window never arrives.
    if (!Objects.equals(focusOwner(), focusWhenPressed) || !canvas.isShowing()) {
      held.clear();
    }
    if (held.isEmpty()) {
      frames.stop();
      KeyboardFocusManager.getCurrentKeyboardFocusManager().removeKeyEventDispatcher(releases);
    }
    held.forEach(move -> step(move, 1));
  }

  private void step(Move move, int count) {
    switch (move) {
      case IN ->
          Zoom.aboutPointer(model, canvas, canvas.pointer(), Math.pow(ZOOM_PER_FRAME, -count));
      case OUT ->
          Zoom.aboutPointer(model, canvas, canvas.pointer(), Math.pow(ZOOM_PER_FRAME, count));
      case EARLIER -> Zoom.pan(model, -PAN_PER_FRAME * count);
      case LATER -> Zoom.pan(model, PAN_PER_FRAME * count);
    }
  }
}
