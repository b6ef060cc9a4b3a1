package org.nightjar.desktop.record;

import java.awt.BorderLayout;
import java.util.List;
import java.util.Locale;
import javax.swing.DefaultListCellRenderer;
import javax.swing.JList;
import javax.swing.JPanel;
import javax.swing.JScrollPane;
import javax.swing.JTextField;
import javax.swing.event.CaretEvent;
import javax.swing.event.CaretListener;
import org.nightjar.desktop.api.Widgets;
import org.nightjar.engine.export.PlainText;
import org.nightjar.system.ProcessInfo;

/** A searchable list of processes, of which any number can be chosen. */
final class ProcessChooser extends JPanel {
  private static final long serialVersionUID = 1;
  private static final int LONGEST_LINE = 200;

  private record Entry(ProcessInfo process) {
    @Override
    public String toString() {
      String line =
          process.pid()
              + "   "
              + process.name()
              + "   "
              + process.user()
              + "   "
              + process.commandLine();
      return PlainText.escape(line.substring(0, Math.min(line.length(), LONGEST_LINE)));
    }

    boolean matches(String words) {
      return (this + " " + process.commandLine())
          .toLowerCase(Locale.ROOT)
          .contains(words.strip().toLowerCase(Locale.ROOT));
    }
  }

  private final JTextField search = new JTextField();
  private final JList<Entry> list = new JList<>();
  private transient List<Entry> all = List.of();

  ProcessChooser() {
    super(new BorderLayout(0, 4));
    search.setName("processSearch");
    search.putClientProperty("JTextField.placeholderText", "Search by name, pid or command line");
    search.addCaretListener(
        new CaretListener() {
          private String searched = "";

          @Override
          public void caretUpdate(CaretEvent event) {
            if (!searched.equals(search.getText())) {
              searched = search.getText();
              filter();
            }
          }
        });
    list.setName("processes");
    list.setCellRenderer(Widgets.plain(new DefaultListCellRenderer()));
    list.setFixedCellWidth(200);
    list.setVisibleRowCount(8);
    add(search, BorderLayout.NORTH);
    add(new JScrollPane(list), BorderLayout.CENTER);
  }

  void offer(List<ProcessInfo> processes) {
    all = processes.stream().map(Entry::new).toList();
    filter();
  }

  List<Integer> chosenPids() {
    return list.getSelectedValuesList().stream().map(entry -> entry.process.pid()).toList();
  }

  private void filter() {
    list.setListData(
        all.stream().filter(entry -> entry.matches(search.getText())).toArray(Entry[]::new));
    if (list.getModel().getSize() == 1 && !search.getText().isBlank()) {
      list.setSelectedIndex(0);
    }
  }
}
