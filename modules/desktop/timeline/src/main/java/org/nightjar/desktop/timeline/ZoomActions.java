package org.nightjar.desktop.timeline;

import java.awt.event.ActionEvent;
import java.awt.event.ActionListener;
import org.nightjar.desktop.api.WorkspaceModel;
import org.nightjar.engine.time.TimeRange;
import org.openide.awt.ActionID;
import org.openide.awt.ActionReference;
import org.openide.awt.ActionReferences;
import org.openide.awt.ActionRegistration;

/** The View menu's zooming. */
public final class ZoomActions {
  private static final String ICONS = "org/nightjar/desktop/timeline/";

  private ZoomActions() {}

  /** Fills the timeline with the selection, or without one, halves the visible range. */
  @ActionID(category = "Nightjar", id = "org.nightjar.ZoomIn")
  @ActionRegistration(displayName = "Zoom &In", iconBase = ICONS + "zoom-in.svg")
  @ActionReferences({
    @ActionReference(path = "Menu/NightjarView", position = 100),
    @ActionReference(path = "Nightjar/Toolbar", position = 600),
    @ActionReference(path = "Shortcuts", name = "D-EQUALS")
  })
  public static final class In implements ActionListener {
    private final WorkspaceModel model;

    public In(WorkspaceModel model) {
      this.model = model;
    }

    @Override
    public void actionPerformed(ActionEvent event) {
      long visible = model.visibleRange().map(TimeRange::length).orElse(0L);
      model
          .selection()
          .filter(selection -> selection.length() < visible)
          .ifPresentOrElse(model::zoomTo, () -> Zoom.aboutCentre(model, 0.5));
    }
  }

  /** Doubles the visible range. */
  @ActionID(category = "Nightjar", id = "org.nightjar.ZoomOut")
  @ActionRegistration(displayName = "Zoom &Out")
  @ActionReferences({
    @ActionReference(path = "Menu/NightjarView", position = 200),
    @ActionReference(path = "Shortcuts", name = "D-MINUS")
  })
  public static final class Out implements ActionListener {
    private final WorkspaceModel model;

    public Out(WorkspaceModel model) {
      this.model = model;
    }

    @Override
    public void actionPerformed(ActionEvent event) {
      Zoom.aboutCentre(model, 2);
    }
  }

  /** Shows everything. */
  @ActionID(category = "Nightjar", id = "org.nightjar.ShowAll")
  @ActionRegistration(displayName = "Show &All", iconBase = ICONS + "show-all.svg")
  @ActionReferences({
    @ActionReference(path = "Menu/NightjarView", position = 300),
    @ActionReference(path = "Nightjar/Toolbar", position = 700),
    @ActionReference(path = "Shortcuts", name = "D-0")
  })
  public static final class All implements ActionListener {
    private final WorkspaceModel model;

    public All(WorkspaceModel model) {
      this.model = model;
    }

    @Override
    public void actionPerformed(ActionEvent event) {
      model.zoomTo(null);
    }
  }
}
