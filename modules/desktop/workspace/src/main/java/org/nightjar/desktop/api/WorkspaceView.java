package org.nightjar.desktop.api;

import javax.swing.JComponent;

/** A part of every workspace's window. Register one as a service of this type. */
public interface WorkspaceView {
  /** Where a view goes. {@code TIMELINE} and {@code TABLES} hold one view each. */
  enum Place {
    TOOLBAR,
    TIMELINE,
    TABLES
  }

  Place place();

  JComponent create(WorkspaceModel model);
}
