package org.nightjar.desktop.timeline;

import java.awt.BorderLayout;
import java.awt.GridLayout;
import javax.swing.BorderFactory;
import javax.swing.JCheckBox;
import javax.swing.JComponent;
import javax.swing.JPanel;
import javax.swing.JSpinner;
import javax.swing.JTextField;
import javax.swing.SpinnerNumberModel;
import org.nightjar.charts.ChartExport.Size;
import org.nightjar.charts.ChartSettings;
import org.nightjar.charts.Theme;
import org.nightjar.desktop.api.WorkspaceModel;
import org.nightjar.desktop.widgets.Widgets;
import org.nightjar.engine.time.TimeRange;

/** What can be chosen about a chart, beside the file chooser. It starts as on the screen. */
final class ExportOptions {
  private final WorkspaceModel model;
  private final JTextField title = new JTextField(14);
  private final SpinnerNumberModel width =
      new SpinnerNumberModel(Size.USUAL_WIDTH, Size.NARROWEST, Size.LONGEST_SIDE, 100);
  private final SpinnerNumberModel scale = new SpinnerNumberModel(2, 0.5, 16, 0.5);
  private final JCheckBox dark = new JCheckBox("Light on dark", Widgets.theme().isDark());
  private final JCheckBox selection = new JCheckBox("Only the selection");

  ExportOptions(WorkspaceModel model) {
    this.model = model;
    title.setText(model.title());
    title.setCaretPosition(0);
    selection.setEnabled(model.selection().isPresent());
  }

  JComponent form() {
    JSpinner scaleField = new JSpinner(scale);
    scaleField.setName("scale");
    JPanel form = new JPanel(new GridLayout(0, 1, 0, 2));
    form.add(Widgets.label("Title"));
    form.add(title);
    form.add(Widgets.label("Width in points"));
    form.add(new JSpinner(width));
    form.add(Widgets.label("Pixels per point (PNG)"));
    form.add(scaleField);
    form.add(dark);
    form.add(selection);
    JPanel side = new JPanel(new BorderLayout());
    side.setBorder(BorderFactory.createEmptyBorder(0, 12, 0, 0));
    side.add(form, BorderLayout.NORTH);
    return side;
  }

  String title() {
    return title.getText();
  }

  Size size() {
    return new Size(width.getNumber().intValue(), 0, scale.getNumber().doubleValue());
  }

  ChartSettings settings(TimeRange visible) {
    TimeRange range = model.selection().filter(each -> selection.isSelected()).orElse(visible);
    return TimelineState.of(model).settings(range, dark.isSelected() ? Theme.DARK : Theme.LIGHT);
  }
}
