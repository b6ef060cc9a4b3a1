package org.nightjar.desktop.timeline;

import java.awt.BorderLayout;
import java.awt.Graphics;
import java.awt.Insets;
import java.util.function.Supplier;
import javax.swing.BorderFactory;
import javax.swing.JButton;
import javax.swing.JComponent;
import javax.swing.JLabel;
import javax.swing.JPanel;
import javax.swing.JPopupMenu;
import org.nightjar.desktop.api.ComparedRun;
import org.nightjar.desktop.api.WorkspaceModel;
import org.nightjar.desktop.api.WorkspaceView;
import org.nightjar.desktop.widgets.Widgets;
import org.openide.util.lookup.ServiceProvider;

/** Puts the timeline in every workspace, under a bar with the overview and its choices. */
@ServiceProvider(service = WorkspaceView.class)
public final class TimelineView implements WorkspaceView {
  private static final int LONGEST_RUN_NAME = 24;

  @Override
  public Place place() {
    return Place.TIMELINE;
  }

  @Override
  public JComponent create(WorkspaceModel model) {
    TimelineCanvas canvas = new TimelineCanvas(model);
    TimelineGestures.install(canvas, model);
    TimelineKeys.install(canvas, model);
    GoTo.onArrival(model, canvas::requestFocusInWindow);
    JPanel view =
        new JPanel(new BorderLayout()) {
          private static final long serialVersionUID = 1;

          @Override
          protected void paintComponent(Graphics graphics) {
            graphics.setColor(Widgets.theme().background());
            graphics.fillRect(0, 0, getWidth(), getHeight());
          }
        };
    view.add(bar(model, canvas), BorderLayout.NORTH);
    view.add(canvas, BorderLayout.CENTER);
    return view;
  }

  private static JComponent bar(WorkspaceModel model, TimelineCanvas canvas) {
    JButton cpu = menuButton("CPU", () -> CpuMenu.fill(new JPopupMenu(), model));
    cpu.setVisible(false);
    canvas.addPropertyChangeListener(
        TimelineCanvas.PICTURES,
        event ->
            cpu.setVisible(
                canvas.choices().stream().anyMatch(each -> each.isCpu() && each.isShown())));
    JButton tracks = menuButton("Tracks", new TimelineMenus(canvas, model)::tracks);
    JPanel bar = new JPanel(new BorderLayout(6, 0));
    bar.setOpaque(false);
    bar.setBorder(BorderFactory.createEmptyBorder(4, 8, 0, 4));
    bar.add(new OverviewStrip(model), BorderLayout.CENTER);
    bar.add(
        Widgets.row(4, otherRunLabel(model), GoTo.field(model), cpu, tracks), BorderLayout.EAST);
    return bar;
  }

  private static JLabel otherRunLabel(WorkspaceModel model) {
    JLabel label = Widgets.faintLabel("");
    label.setName("otherRun");
    label.setToolTipText("The compared run, aligned at its start");
    ComparedRun compared = ComparedRun.of(model);
    Runnable update =
        () ->
            label.setText(
                compared
                    .run()
                    .map(run -> "Dashed: " + Widgets.shortened(run.title(), LONGEST_RUN_NAME) + " ")
                    .orElse(""));
    compared.onChange(update);
    update.run();
    return label;
  }

  private static JButton menuButton(String name, Supplier<JPopupMenu> menu) {
    JButton button = Widgets.flatButton(name + " ▾", null, () -> {});
    button.setName("timeline" + name);
    button.setMargin(new Insets(2, 6, 2, 6));
    button.addActionListener(
        event -> {
          JPopupMenu popup = menu.get();
          popup.show(
              button, button.getWidth() - popup.getPreferredSize().width, button.getHeight());
        });
    return button;
  }
}
