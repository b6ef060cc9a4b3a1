package org.nightjar.desktop.shell;

import java.awt.BorderLayout;
import java.awt.Component;
import java.awt.Insets;
import java.awt.event.ActionEvent;
import java.time.ZoneId;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import javax.swing.Action;
import javax.swing.BorderFactory;
import javax.swing.JButton;
import javax.swing.JComponent;
import javax.swing.JLabel;
import javax.swing.JPanel;
import javax.swing.SwingConstants;
import org.nightjar.desktop.api.WorkspaceModel;
import org.nightjar.desktop.widgets.Widgets;
import org.nightjar.engine.time.Durations;
import org.nightjar.engine.time.TimeRange;
import org.nightjar.engine.time.TimeText;
import org.openide.awt.Actions;
import org.openide.util.ContextAwareAction;
import org.openide.util.ImageUtilities;
import org.openide.util.Utilities;
import org.openide.util.lookup.Lookups;

/** The actions registered under Nightjar/Toolbar, the toolbar views, and the range in force. */
final class WorkspaceToolbar extends JPanel {
  private static final long serialVersionUID = 1;

  WorkspaceToolbar(OpenWorkspace model, List<JComponent> views) {
    super(new BorderLayout());
    setBorder(BorderFactory.createEmptyBorder(4, 8, 4, 4));
    Stream<JComponent> buttons =
        Utilities.actionsForPath("Nightjar/Toolbar").stream().map(action -> button(action, model));
    add(
        Widgets.row(
            4,
            Stream.of(buttons, Stream.of(HistoryButtons.of(model)), views.stream())
                .flatMap(each -> each)
                .toArray(Component[]::new)),
        BorderLayout.WEST);

    JLabel range = Widgets.label("");
    range.setName("range");
    JButton zone =
        Widgets.link("", "Show times in another zone", () -> ZoneList.askForDisplayZone(model));
    zone.setName("displayZone");
    JButton clear =
        Widgets.flatButton("Clear", "Clear the selection (Esc)", () -> model.select(null));
    clear.setName("clearSelection");
    range.setHorizontalAlignment(SwingConstants.RIGHT);
    range.setBorder(BorderFactory.createEmptyBorder(0, 8, 0, 8));
    add(range, BorderLayout.CENTER);
    add(Widgets.row(8, zone, clear), BorderLayout.EAST);
    Runnable update =
        () -> {
          ZoneId zoneId = model.displayZone();
          Optional<TimeRange> shown = model.selection().or(model::visibleRange);
          String prefix = model.selection().isPresent() ? "Selected  " : "";
          range.setText(
              shown
                  .map(
                      each ->
                          prefix
                              + TimeText.range(each, zoneId)
                              + "  ("
                              + Durations.format(each.length())
                              + ")")
                  .orElse(""));
          zone.setText(shown.isPresent() ? TimeText.zone(zoneId) : "");
          clear.setVisible(model.selection().isPresent());
        };
    update.run();
    Arrays.stream(WorkspaceModel.Change.values()).forEach(change -> model.on(change, update));
  }

  private static JComponent button(Action registered, WorkspaceModel model) {
    Action action =
        registered instanceof ContextAwareAction aware
            ? aware.createContextAwareInstance(Lookups.singleton(model))
            : registered;
    String name = Actions.cutAmpersand((String) action.getValue(Action.NAME)).replace("…", "");
    JButton button =
        Widgets.flatButton(
            name,
            null,
            () ->
                action.actionPerformed(new ActionEvent(model, ActionEvent.ACTION_PERFORMED, name)));
    button.setName(name);
    button.setIcon(ImageUtilities.loadImageIcon((String) action.getValue("iconBase"), false));
    button.setMargin(new Insets(4, 8, 4, 8));
    return button;
  }
}
