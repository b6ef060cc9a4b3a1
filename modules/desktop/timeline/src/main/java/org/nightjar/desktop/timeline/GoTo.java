package org.nightjar.desktop.timeline;

import java.awt.event.ActionEvent;
import java.awt.event.ActionListener;
import javax.swing.JTextField;
import org.nightjar.desktop.api.History;
import org.nightjar.desktop.api.Part;
import org.nightjar.desktop.api.WorkspaceModel;
import org.nightjar.desktop.widgets.Messages;
import org.nightjar.desktop.widgets.Widgets;
import org.nightjar.engine.UsageException;
import org.nightjar.engine.time.TimeRange;
import org.nightjar.engine.time.TypedRange;
import org.openide.awt.ActionID;
import org.openide.awt.ActionReference;
import org.openide.awt.ActionReferences;
import org.openide.awt.ActionRegistration;

/** The field that selects a typed time or range, and brings it into view. */
public final class GoTo extends Part {
  /** Puts the caret in the field. */
  @ActionID(category = "Nightjar", id = "org.nightjar.GoToTime")
  @ActionRegistration(displayName = "&Go to Time…")
  @ActionReferences({
    @ActionReference(path = "Menu/NightjarView", position = 400),
    @ActionReference(path = "Shortcuts", name = "D-J")
  })
  public static final class Action implements ActionListener {
    private final WorkspaceModel model;

    public Action(WorkspaceModel model) {
      this.model = model;
    }

    @Override
    public void actionPerformed(ActionEvent event) {
      JTextField field = field(model);
      field.requestFocusInWindow();
      field.selectAll();
    }
  }

  private static final String OUTLINE = "JComponent.outline";

  /** How many times the length of what was typed the timeline shows at most. */
  private static final int CONTEXT = 10;

  private final WorkspaceModel model;
  private final JTextField field = new JTextField(8);

  private GoTo(WorkspaceModel model) {
    this.model = model;
    field.setName("goTo");
    field.putClientProperty("JTextField.placeholderText", "Go to 03:12");
    field.setToolTipText("Such as 03:12, 03:12:07, 03:10-03:15, +2h or 2025-03-01 03:12 (Ctrl+J)");
    field.addActionListener(event -> model.data().extent().ifPresent(this::go));
    Widgets.onEdit(field, () -> field.putClientProperty(OUTLINE, null));
  }

  static JTextField field(WorkspaceModel model) {
    return model.part(GoTo.class, GoTo::new).field;
  }

  private void go(TimeRange extent) {
    try {
      TimeRange wanted = TypedRange.parse(field.getText(), model.displayZone(), extent);
      History.of(model)
          .step(
              () -> {
                long middle = wanted.start() + wanted.length() / 2;
                long visible = model.visibleRange().map(TimeRange::length).orElse(0L);
                if (visible < wanted.length()) {
                  model.zoomTo(wanted);
                } else {
                  Zoom.centre(model, middle, CONTEXT * Math.min(wanted.length(), extent.length()));
                }
                model.select(wanted);
              });
      changed();
    } catch (UsageException e) {
      field.putClientProperty(OUTLINE, "error");
      model.tell(Messages.sentence(e));
    }
  }

  /** Runs after each time that was gone to. */
  static void onArrival(WorkspaceModel model, Runnable listener) {
    model.part(GoTo.class, GoTo::new).onChange(listener);
  }
}
