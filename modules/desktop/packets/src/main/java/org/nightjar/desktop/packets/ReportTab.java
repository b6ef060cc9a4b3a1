package org.nightjar.desktop.packets;

import java.awt.BorderLayout;
import java.util.Optional;
import javax.swing.BorderFactory;
import javax.swing.DefaultListCellRenderer;
import javax.swing.JCheckBox;
import javax.swing.JComboBox;
import javax.swing.JComponent;
import javax.swing.JLabel;
import javax.swing.JPanel;
import javax.swing.JPopupMenu;
import javax.swing.KeyStroke;
import org.jspecify.annotations.Nullable;
import org.nightjar.desktop.api.WorkspaceModel;
import org.nightjar.desktop.grid.Row;
import org.nightjar.desktop.grid.TableHost;
import org.nightjar.desktop.grid.TableTab;
import org.nightjar.desktop.widgets.Widgets;
import org.nightjar.engine.export.PlainText;
import org.nightjar.engine.packets.Decoding;
import org.nightjar.engine.packets.PacketSource;
import org.nightjar.engine.packets.ReportTable;
import org.nightjar.engine.packets.ZonedFilter;
import org.nightjar.engine.table.BrowsableTable;
import org.nightjar.engine.table.Column;

/** A tab that sums up one capture, and whose rows lead to their packets. */
abstract class ReportTab implements TableTab {
  private record Subject(PacketSource capture, Decoding decoding, ZonedFilter filter) {}

  private final TableHost host;
  private final JComboBox<String> captures = new JComboBox<>();
  private final JCheckBox limited = new JCheckBox("Only packets that pass the display filter");
  private final JLabel filterShown = Widgets.faintLabel("");
  private final String hint;
  private @Nullable Subject subject;
  private @Nullable ReportTable table;

  ReportTab(TableHost host, String title, String hint) {
    this.host = host;
    this.hint = hint;
    limited.setName(title + ".limited");
    limited.addActionListener(event -> subjectMayHaveChanged());
    captures.setRenderer(Widgets.plain(new DefaultListCellRenderer()));
    listCaptures();
    captures.addActionListener(event -> subjectMayHaveChanged());
    host.model().on(WorkspaceModel.Change.DATA, this::listCaptures);
  }

  abstract ReportTable open(PacketSource capture, ZonedFilter filter);

  /** The display filter for the packets that a row counts. */
  abstract String filterFor(Row row);

  final PacketsTab packets() {
    return host.tab(PacketsTab.class).orElseThrow();
  }

  final PacketSource capture() {
    return host.model().data().sources(PacketSource.class).get(captures.getSelectedIndex());
  }

  private void listCaptures() {
    host.model().data().sources(PacketSource.class).stream()
        .skip(captures.getItemCount())
        .forEach(
            capture ->
                captures.addItem(
                    captures.getItemCount() + 1 + ". " + PlainText.escape(capture.name())));
    captures.setVisible(captures.getItemCount() > 1);
  }

  private Subject wanted() {
    return new Subject(
        capture(),
        packets().decoding(),
        limited.isSelected() ? packets().filter() : ZonedFilter.NONE);
  }

  private void subjectMayHaveChanged() {
    filterShown.setText(FilterHistory.shortened(packets().filter().text()));
    if (!wanted().equals(subject)) {
      host.filterChanged();
    }
  }

  @Override
  public final BrowsableTable table() {
    if (subject == null) {
      packets().onChange(this::subjectMayHaveChanged);
      filterShown.setText(FilterHistory.shortened(packets().filter().text()));
    }
    Subject wanted = wanted();
    if (table == null || !wanted.equals(subject)) {
      close();
      subject = wanted;
      table = open(wanted.capture, wanted.filter);
    }
    return table;
  }

  @Override
  public final Optional<JComponent> bar() {
    JPanel bar = new JPanel(new BorderLayout());
    bar.setBorder(BorderFactory.createEmptyBorder(5, 8, 5, 8));
    bar.add(Widgets.row(8, captures, limited), BorderLayout.WEST);
    bar.add(filterShown, BorderLayout.CENTER);
    bar.add(Widgets.faintLabel(hint), BorderLayout.EAST);
    return Optional.of(bar);
  }

  @Override
  public final void activate(Row row) {
    String filter = filterFor(row);
    boolean within = limited.isSelected() && packets().isFiltered();
    packets().apply(within ? "(" + packets().filter().text() + ") && " + filter : filter);
  }

  @Override
  public void fillRowMenu(JPopupMenu menu, Row row, Column column) {
    menu.add(Widgets.menuItem("Show Packets", () -> activate(row)))
        .setAccelerator(KeyStroke.getKeyStroke("ENTER"));
  }

  @Override
  public final void close() {
    if (table != null) {
      table.close();
    }
  }
}
