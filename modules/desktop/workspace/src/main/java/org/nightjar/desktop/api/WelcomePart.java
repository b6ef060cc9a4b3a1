package org.nightjar.desktop.api;

import javax.swing.JComponent;

/** Something more for the welcome page. Register one as a service of this type. */
public interface WelcomePart {
  JComponent create();
}
