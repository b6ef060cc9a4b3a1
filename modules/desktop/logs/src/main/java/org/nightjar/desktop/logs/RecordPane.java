package org.nightjar.desktop.logs;

import java.awt.BorderLayout;
import java.awt.Dimension;
import java.awt.event.MouseAdapter;
import java.awt.event.MouseEvent;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import javax.swing.JPanel;
import javax.swing.JPopupMenu;
import javax.swing.JScrollPane;
import javax.swing.JTable;
import javax.swing.table.DefaultTableCellRenderer;
import javax.swing.table.DefaultTableModel;
import org.nightjar.desktop.grid.TableHost;
import org.nightjar.desktop.grid.TextPane;
import org.nightjar.desktop.widgets.Background;
import org.nightjar.desktop.widgets.Widgets;
import org.nightjar.engine.query.ShownRecords;
import org.nightjar.engine.search.Regex;
import org.nightjar.engine.table.Details;
import org.nightjar.engine.table.Mark;

/** The whole of the current record, with its matches marked, above its keys and values. */
final class RecordPane extends JPanel {
  private static final long serialVersionUID = 1;
  private static final double MOST_FOR_FIELDS = 0.45;

  private record Shown(
      Optional<Details.Text> record, List<Mark> marks, Map<String, String> fields) {}

  private final transient TableHost host;
  private final transient LogView view;
  private final transient Background<Shown> preparing;
  private final TextPane text = new TextPane("record");
  private final DefaultTableModel fieldRows = new DefaultTableModel(0, 2);
  private final JTable fields = new JTable(fieldRows);
  private final JScrollPane fieldScroller = Widgets.scrolling(fields);
  private transient List<Map.Entry<String, String>> entries = List.of();

  RecordPane(TableHost host, LogView view, RecordMenus menus) {
    super(new BorderLayout(0, 3));
    this.host = host;
    this.view = view;
    this.preparing = new Background<>(this::show, host.model()::notice);
    fields.setName("recordFields");
    fields.setTableHeader(null);
    fields.setDefaultEditor(Object.class, null);
    fields.setFillsViewportHeight(true);
    fields.setToolTipText("Right-click a field to filter by it, chart it or make it a column");
    Widgets.styled(
        fields, "showHorizontalLines: false; showVerticalLines: false; cellMargins: 2,8,2,6");
    fields.setDefaultRenderer(Object.class, Widgets.plain(new DefaultTableCellRenderer()));
    fields.getColumnModel().getColumn(1).setPreferredWidth(200);
    fields.addMouseListener(
        new MouseAdapter() {
          @Override
          public void mousePressed(MouseEvent event) {
            int row = fields.rowAtPoint(event.getPoint());
            if (event.isPopupTrigger() && row >= 0) {
              fields.setRowSelectionInterval(row, row);
              JPopupMenu menu = new JPopupMenu();
              menus.fill(menu, entries.get(row).getKey(), entries.get(row).getValue());
              menu.show(fields, event.getX(), event.getY());
            }
          }

          @Override
          public void mouseReleased(MouseEvent event) {
            mousePressed(event);
          }
        });
    fieldScroller.setVisible(false);
    add(text, BorderLayout.CENTER);
    add(fieldScroller, BorderLayout.SOUTH);
  }

  void show(Optional<Details.Text> record) {
    TableHost.Place place = host.place().orElse(null);
    if (place == null || record.isEmpty()) {
      preparing.cancel();
      show(new Shown(Optional.empty(), List.of(), Map.of()));
      return;
    }
    ShownRecords records = new ShownRecords(view.logs(), place.view());
    Optional<Regex> search = view.text();
    preparing.replace(
        cancellation ->
            new Shown(
                record,
                search
                    .map(regex -> regex.marks(List.of(record.get().text())).get(0))
                    .orElse(List.of()),
                records.fields(place.row())));
  }

  private void show(Shown shown) {
    text.show(shown.record, shown.marks);
    entries = List.copyOf(shown.fields.entrySet());
    fieldRows.setRowCount(0);
    for (Map.Entry<String, String> field : entries) {
      fieldRows.addRow(
          new String[] {
            Widgets.shortened(field.getKey(), 200), Widgets.shortened(field.getValue(), 400)
          });
    }
    fieldScroller.setVisible(!entries.isEmpty());
    revalidate();
  }

  @Override
  public void doLayout() {
    int wanted = fields.getRowCount() * fields.getRowHeight();
    fieldScroller.setPreferredSize(
        new Dimension(0, Math.min(wanted, (int) (getHeight() * MOST_FOR_FIELDS))));
    super.doLayout();
  }
}
