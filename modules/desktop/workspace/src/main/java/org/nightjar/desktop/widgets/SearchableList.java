package org.nightjar.desktop.widgets;

import java.awt.BorderLayout;
import java.awt.Color;
import java.awt.Component;
import java.awt.Dimension;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import javax.swing.BorderFactory;
import javax.swing.DefaultListModel;
import javax.swing.JLabel;
import javax.swing.JList;
import javax.swing.JPanel;
import javax.swing.JRootPane;
import javax.swing.JScrollPane;
import javax.swing.JTextField;
import javax.swing.ListCellRenderer;
import javax.swing.SwingUtilities;
import org.nightjar.charts.Theme;

/** A list under a field that narrows it to the items whose text holds what is typed. */
public final class SearchableList<T> extends JPanel {
  private static final long serialVersionUID = 1;
  private static final int LONGEST_LINE = 200;

  private static final int NAME_WIDTH = 230;

  private record Entry<T>(T item, String name, String note) {
    @Override
    public String toString() {
      return name + " " + note;
    }
  }

  /** Names and notes each line up, unless a name is very long. */
  private static final class Line extends JPanel implements ListCellRenderer<Entry<?>> {
    private static final long serialVersionUID = 1;

    private final JLabel name = Widgets.label("");
    private final JLabel note = Widgets.label("");

    Line() {
      super(new BorderLayout(12, 0));
      setBorder(BorderFactory.createEmptyBorder(1, 6, 1, 6));
      add(name, BorderLayout.WEST);
      add(note, BorderLayout.CENTER);
    }

    @Override
    public Component getListCellRendererComponent(
        JList<? extends Entry<?>> list, Entry<?> entry, int row, boolean chosen, boolean focused) {
      Color ink = chosen ? list.getSelectionForeground() : list.getForeground();
      setBackground(chosen ? list.getSelectionBackground() : list.getBackground());
      name.setText(Widgets.shortened(entry.name, LONGEST_LINE));
      name.setForeground(ink);
      name.setPreferredSize(null);
      Dimension own = name.getPreferredSize();
      name.setPreferredSize(new Dimension(Math.max(NAME_WIDTH, own.width), own.height));
      note.setText(Widgets.shortened(entry.note, LONGEST_LINE));
      note.setForeground(Theme.mix(ink, getBackground(), 0.25));
      getAccessibleContext().setAccessibleName(entry.toString());
      return this;
    }
  }

  private final JTextField search = new JTextField();
  private final JList<Entry<T>> list = new JList<>();
  private transient List<Entry<T>> all = List.of();
  private String searched = "";

  public SearchableList(String name, String hint) {
    super(new BorderLayout(0, 4));
    search.setName(name + ".search");
    search.putClientProperty("JTextField.placeholderText", hint);
    search.addCaretListener(
        event -> {
          if (!searched.equals(search.getText())) {
            searched = search.getText();
            filter();
          }
        });
    Widgets.bind(search, "DOWN", list::requestFocusInWindow);
    list.setName(name);
    list.setCellRenderer(new Line());
    list.setFixedCellWidth(340);
    list.setVisibleRowCount(8);
    add(search, BorderLayout.NORTH);
    add(new JScrollPane(list), BorderLayout.CENTER);
  }

  @Override
  public void addNotify() {
    super.addNotify();
    SwingUtilities.invokeLater(this::focusSearch);
  }

  /** The panel itself takes no typing. */
  @Override
  public boolean requestFocusInWindow() {
    return search.requestFocusInWindow();
  }

  /** A message box would give the focus to its default button, which Enter presses anyway. */
  private void focusSearch() {
    JRootPane root = getRootPane();
    if (root != null && root.getDefaultButton() != null) {
      root.getDefaultButton().setFocusable(false);
    }
    search.requestFocusInWindow();
  }

  public void offer(List<T> items, Function<T, String> name, Function<T, String> note) {
    all =
        items.stream().map(item -> new Entry<>(item, name.apply(item), note.apply(item))).toList();
    filter();
  }

  public boolean isSearched() {
    return !searched.isBlank();
  }

  /** Typing until one item is left, or an item's whole name, also chooses it. */
  public List<T> chosen() {
    return list.getSelectedValuesList().stream().map(Entry::item).toList();
  }

  private void filter() {
    String words = searched.strip().toLowerCase(Locale.ROOT);
    DefaultListModel<Entry<T>> matches = new DefaultListModel<>();
    matches.addAll(
        all.stream()
            .filter(entry -> entry.toString().toLowerCase(Locale.ROOT).contains(words))
            .toList());
    list.setModel(matches);
    for (int index = 0; index < matches.size() && !words.isEmpty(); index++) {
      if (matches.size() == 1 || matches.get(index).name.equalsIgnoreCase(words)) {
        list.setSelectedIndex(index);
        list.ensureIndexIsVisible(index);
      }
    }
  }
}
