package org.nightjar.desktop.threads;

import java.awt.BorderLayout;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import javax.swing.BorderFactory;
import javax.swing.ButtonGroup;
import javax.swing.JLabel;
import javax.swing.JPanel;
import javax.swing.JTextField;
import javax.swing.JToggleButton;
import org.nightjar.desktop.grid.TableHost;
import org.nightjar.desktop.widgets.Widgets;
import org.nightjar.engine.saved.Saved;
import org.nightjar.engine.threads.ThreadId;
import org.nightjar.engine.threads.ThreadSeries;
import org.nightjar.engine.threads.ThreadTable;

/** Chooses what the table of threads lists. */
final class ThreadBar extends JPanel {
  private static final long serialVersionUID = 1;
  private static final String KEY = "threads";

  /**
   * What is listed.
   *
   * @param linked if there are any, only these are
   */
  record Choice(boolean pooled, String text, Set<ThreadId> linked) {
    boolean narrows() {
      return !text.isEmpty() || !linked.isEmpty();
    }

    Predicate<ThreadSeries> listed() {
      return ThreadTable.matching(text).and(each -> linked.isEmpty() || linked.contains(each.id()));
    }
  }

  private final transient TableHost host;
  private final JTextField search = new JTextField();
  private final JLabel linkedNote = Widgets.faintLabel("");
  private final JToggleButton threads = new JToggleButton("Threads");
  private final JToggleButton pools = new JToggleButton("Pools");
  private transient Set<ThreadId> linked = Set.of();

  ThreadBar(TableHost host) {
    super(new BorderLayout(8, 0));
    this.host = host;
    Saved saved = host.model().saved().get(KEY);
    search.setName("threadSearch");
    search.putClientProperty("JTextField.placeholderText", "Search by name or tid (Ctrl+F)");
    search.putClientProperty("JTextField.showClearButton", true);
    search.setText(saved.text("search").orElse(""));
    Widgets.onEdit(search, this::edited);
    Widgets.bind(search, "DOWN", host::toFront);
    host.bind("ctrl F", search::requestFocusInWindow);

    ButtonGroup grouping = new ButtonGroup();
    for (JToggleButton button : List.of(threads, pools)) {
      button.setName("list" + button.getText());
      button.putClientProperty("JButton.buttonType", "toolBarButton");
      button.addActionListener(event -> edited());
      grouping.add(button);
    }
    threads.setToolTipText("One row for each thread");
    pools.setToolTipText("Add up threads whose names differ only in a number");
    (saved.flag("pools") ? pools : threads).setSelected(true);

    linkedNote.setName("linkedThreads");
    add(search, BorderLayout.CENTER);
    add(Widgets.row(4, linkedNote, threads, pools), BorderLayout.EAST);
    setBorder(BorderFactory.createEmptyBorder(4, 8, 4, 4));
  }

  Choice choice() {
    return new Choice(pools.isSelected(), search.getText(), linked);
  }

  void choose(Choice choice) {
    if (!choice.equals(choice())) {
      (choice.pooled ? pools : threads).setSelected(true);
      search.setText(choice.text);
      changed(choice.linked);
    }
  }

  private void edited() {
    changed(Set.of());
  }

  private void changed(Set<ThreadId> nowLinked) {
    linked = nowLinked;
    linkedNote.setText(linked.isEmpty() ? "" : "Only the " + linked.size() + " that fit the link");
    Saved saved = Saved.EMPTY.with("pools", pools.isSelected()).with("search", search.getText());
    host.model().saved().put(KEY, saved);
    host.filterChanged();
  }
}
