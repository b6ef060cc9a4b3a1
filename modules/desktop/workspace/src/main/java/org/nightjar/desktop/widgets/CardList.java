package org.nightjar.desktop.widgets;

import java.awt.Color;
import java.awt.Font;
import java.awt.GridLayout;
import java.awt.event.MouseAdapter;
import java.awt.event.MouseEvent;
import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Function;
import javax.swing.BorderFactory;
import javax.swing.DefaultListModel;
import javax.swing.JComponent;
import javax.swing.JLabel;
import javax.swing.JList;
import javax.swing.JPanel;
import javax.swing.JPopupMenu;
import javax.swing.ListSelectionModel;
import javax.swing.SwingUtilities;
import org.jspecify.annotations.Nullable;
import org.nightjar.charts.Theme;

/** A list in the sidebar, whose items are gone to by a click or the arrow keys. */
public final class CardList<T> extends JList<T> {
  private static final long serialVersionUID = 1;
  private static final int LONGEST_LINE = 300;

  /** How an item looks: up to three lines of users' text, beside a stripe. */
  public record Card(String title, String when, String detail, Color stripe, boolean faint) {}

  private final transient Function<T, Card> look;
  private final transient Consumer<T> goTo;
  private transient List<T> items = List.of();

  public CardList(
      String name, Function<T, Card> look, Consumer<T> goTo, BiConsumer<JPopupMenu, T> fillMenu) {
    this.look = look;
    this.goTo = goTo;
    setName(name);
    setSelectionMode(ListSelectionModel.SINGLE_SELECTION);
    setCellRenderer((list, item, index, selected, focused) -> render(look.apply(item), selected));
    setFixedCellWidth(1);
    Widgets.styled(this, "background: $Panel.background");
    Widgets.bind(this, "UP", () -> step(-1));
    Widgets.bind(this, "DOWN", () -> step(1));
    Widgets.bind(this, "ENTER", () -> step(0));
    addMouseListener(
        new MouseAdapter() {
          @Override
          public void mousePressed(MouseEvent event) {
            itemAt(event)
                .filter(item -> event.isPopupTrigger())
                .ifPresent(
                    item -> {
                      JPopupMenu menu = new JPopupMenu();
                      fillMenu.accept(menu, item);
                      menu.show(CardList.this, event.getX(), event.getY());
                    });
          }

          @Override
          public void mouseReleased(MouseEvent event) {
            mousePressed(event);
            if (SwingUtilities.isLeftMouseButton(event)) {
              step(0);
            }
          }
        });
  }

  public void show(List<T> shown, Optional<T> current) {
    if (!shown.equals(items)) {
      items = shown;
      DefaultListModel<T> model = new DefaultListModel<>();
      model.addAll(shown);
      setModel(model);
    }
    int index = current.map(items::indexOf).orElse(-1);
    if (index < 0) {
      clearSelection();
    } else if (index != getSelectedIndex()) {
      setSelectedIndex(index);
      ensureIndexIsVisible(index);
    }
    repaint();
  }

  public Optional<T> current() {
    return Optional.ofNullable(getSelectedValue());
  }

  private void step(int by) {
    int index = getSelectedIndex() + by;
    if (index >= 0 && index < items.size()) {
      goTo.accept(items.get(index));
      setSelectedIndex(index);
      requestFocusInWindow();
    }
  }

  private Optional<T> itemAt(MouseEvent event) {
    int index = locationToIndex(event.getPoint());
    return index < 0 ? Optional.empty() : Optional.of(items.get(index));
  }

  @Override
  public @Nullable String getToolTipText(MouseEvent event) {
    return itemAt(event)
        .map(look)
        .map(card -> card.detail.isEmpty() ? card.title : card.detail)
        .map(text -> " " + Widgets.shortened(text, 160))
        .orElse(null);
  }

  private JComponent render(Card card, boolean selected) {
    Color plain = getBackground();
    JPanel lines = new JPanel(new GridLayout(0, 1, 0, 1));
    lines.setBackground(selected ? Theme.mix(plain, Widgets.theme().accent(), 0.2) : plain);
    lines.setBorder(
        BorderFactory.createCompoundBorder(
            BorderFactory.createCompoundBorder(
                BorderFactory.createEmptyBorder(5, 14, 5, 6),
                BorderFactory.createMatteBorder(0, 3, 0, 0, card.stripe)),
            BorderFactory.createEmptyBorder(0, 8, 0, 0)));
    Function<String, JLabel> label = card.faint ? Widgets::faintLabel : Widgets::label;
    JLabel title = label.apply(Widgets.shortened(card.title, LONGEST_LINE));
    lines.add(title);
    if (!card.detail.isEmpty()) {
      title.setFont(title.getFont().deriveFont(Font.BOLD));
      lines.add(label.apply(Widgets.shortened(card.detail, LONGEST_LINE)));
    }
    lines.add(Widgets.faintLabel(card.when));
    return lines;
  }
}
