package org.nightjar.desktop.record;

import javax.swing.JComponent;
import org.nightjar.desktop.api.WelcomePart;
import org.openide.util.lookup.ServiceProvider;

/** Offers the interfaces on the welcome page. */
@ServiceProvider(service = WelcomePart.class)
public final class WelcomeInterfaces implements WelcomePart {
  @Override
  public JComponent create() {
    return new InterfacePicker(() -> {});
  }
}
