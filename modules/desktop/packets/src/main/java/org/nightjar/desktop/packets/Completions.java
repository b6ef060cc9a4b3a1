package org.nightjar.desktop.packets;

import java.awt.BorderLayout;
import java.awt.Color;
import java.awt.Component;
import java.awt.event.FocusAdapter;
import java.awt.event.FocusEvent;
import java.awt.event.KeyAdapter;
import java.awt.event.KeyEvent;
import java.awt.event.MouseAdapter;
import java.awt.event.MouseEvent;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import javax.swing.BorderFactory;
import javax.swing.JLabel;
import javax.swing.JList;
import javax.swing.JPanel;
import javax.swing.JPopupMenu;
import javax.swing.JTextField;
import javax.swing.ListSelectionModel;
import javax.swing.SwingConstants;
import javax.swing.SwingUtilities;
import javax.swing.UIManager;
import org.nightjar.desktop.widgets.Widgets;
import org.nightjar.engine.packets.PacketFields;

/** The list under the filter box: fields that start as the word being typed, or recent filters. */
final class Completions {
  /**
   * Choosing it puts {@code text} in place of the box's characters from {@code start} to {@code
   * end}.
   */
  private record Offer(String text, String note, int start, int end, boolean applies) {}

  private static final Pattern QUOTED = Pattern.compile("\"(\\\\.|[^\"\\\\])*+\"");
  private static final Pattern AFTER_COMPARISON =
      Pattern.compile("(?i)([=<>~{,]|\\b(eq|ne|gt|lt|ge|le|contains|matches))\\s*$");
  private static final int MOST_ROWS = 10;

  private final JTextField field;
  private final Supplier<PacketFields> fields;
  private final JList<Offer> list = new JList<>();
  private final JPopupMenu popup = new JPopupMenu();

  Completions(JTextField field, Supplier<PacketFields> fields) {
    this.fields = fields;
    this.field = field;
    list.setName("completions");
    list.setFocusable(false);
    list.setSelectionMode(ListSelectionModel.SINGLE_SELECTION);
    list.setCellRenderer((owner, offer, row, selected, focused) -> draw(offer, selected));
    list.addMouseListener(
        new MouseAdapter() {
          @Override
          public void mouseClicked(MouseEvent event) {
            accept();
          }
        });
    popup.setFocusable(false);
    popup.add(Widgets.scrolling(list));
    // Tab completes while there is a list, and otherwise moves the focus.
    field.setFocusTraversalKeysEnabled(false);
    field.addKeyListener(
        new KeyAdapter() {
          @Override
          public void keyPressed(KeyEvent event) {
            if (handle(event)) {
              event.consume();
            }
          }

          @Override
          public void keyTyped(KeyEvent event) {
            boolean edits = event.getKeyChar() >= ' ' || event.getKeyChar() == '\b';
            if (edits && !event.isControlDown()) {
              SwingUtilities.invokeLater(Completions.this::offerFields);
            }
          }
        });
    field.addFocusListener(
        new FocusAdapter() {
          @Override
          public void focusLost(FocusEvent event) {
            popup.setVisible(false);
          }
        });
  }

  boolean isOffering() {
    return popup.isVisible();
  }

  /** Tells whether the key is used up. */
  private boolean handle(KeyEvent event) {
    boolean offering = isOffering();
    switch (event.getKeyCode()) {
      case KeyEvent.VK_DOWN -> {
        if (offering) {
          move(1);
        } else {
          offerHistory();
        }
      }
      case KeyEvent.VK_UP -> move(-1);
      case KeyEvent.VK_TAB -> {
        if (offering) {
          list.setSelectedIndex(Math.max(0, list.getSelectedIndex()));
          accept();
        } else if (event.isShiftDown()) {
          field.transferFocusBackward();
        } else {
          field.transferFocus();
        }
      }
      case KeyEvent.VK_ENTER -> {
        return accept();
      }
      case KeyEvent.VK_SPACE -> {
        if (event.isControlDown()) {
          offerFields();
        }
        return event.isControlDown();
      }
      case KeyEvent.VK_ESCAPE,
          KeyEvent.VK_LEFT,
          KeyEvent.VK_RIGHT,
          KeyEvent.VK_HOME,
          KeyEvent.VK_END -> {
        popup.setVisible(false);
        return offering && event.getKeyCode() == KeyEvent.VK_ESCAPE;
      }
      default -> {
        return false;
      }
    }
    return true;
  }

  private void move(int step) {
    if (isOffering()) {
      int row =
          Math.max(0, Math.min(list.getSelectedIndex() + step, list.getModel().getSize() - 1));
      list.setSelectedIndex(row);
      list.ensureIndexIsVisible(row);
    }
  }

  /** Closes the list, and tells whether an offer was chosen in it. */
  private boolean accept() {
    Offer offer = isOffering() ? list.getSelectedValue() : null;
    popup.setVisible(false);
    if (offer == null) {
      return false;
    }
    field.select(offer.start, offer.end);
    field.replaceSelection(offer.text);
    if (offer.applies) {
      field.postActionEvent();
    }
    return true;
  }

  void offerHistory() {
    int length = field.getText().length();
    field.requestFocusInWindow();
    offer(FilterHistory.all().stream().map(each -> new Offer(each, "", 0, length, true)).toList());
  }

  private void offerFields() {
    String text = field.getText();
    int caret = field.getCaretPosition();
    int start = edgeOfWord(text, caret, -1);
    int end = edgeOfWord(text, caret, 1);
    String word = text.substring(start, caret).toLowerCase(Locale.ROOT);
    String before = QUOTED.matcher(text.substring(0, start)).replaceAll("''");
    boolean isValue = AFTER_COMPARISON.matcher(before).find() && !word.contains(".");
    if (word.isEmpty() || before.contains("\"") || isValue || !field.isFocusOwner()) {
      offer(List.of());
      return;
    }
    PacketFields all = fields.get();
    Set<String> defined = Set.copyOf(all.definitions().names());
    List<Offer> offers =
        all.all().stream()
            .filter(each -> each.name().regionMatches(true, 0, word, 0, word.length()))
            // Before the first dot, a protocol's many fields would bury the other protocols.
            .filter(
                each ->
                    word.contains(".")
                        || defined.contains(each.name())
                        || isProtocolOrUnder(each.name(), word))
            .map(each -> new Offer(each.name(), each.meaning(), start, end, false))
            .toList();
    offer(
        offers.size() == 1 && offers.get(0).text.equals(text.substring(start, caret))
            ? List.of()
            : offers);
  }

  private static boolean isProtocolOrUnder(String name, String word) {
    return !name.contains(".") || name.startsWith(word + ".") || name.startsWith("_");
  }

  private static int edgeOfWord(String text, int from, int step) {
    int edge = from;
    for (int next = step < 0 ? edge - 1 : edge; next >= 0 && next < text.length(); next += step) {
      char c = text.charAt(next);
      if (!Character.isLetterOrDigit(c) && c != '.' && c != '_' && c != '-') {
        break;
      }
      edge += step;
    }
    return edge;
  }

  private void offer(List<Offer> offers) {
    if (offers.isEmpty()) {
      popup.setVisible(false);
      return;
    }
    int typedWidth =
        field
            .getFontMetrics(field.getFont())
            .stringWidth(field.getText().substring(0, offers.get(0).start));
    int width = Math.min(field.getWidth(), 620);
    SwingUtilities.updateComponentTreeUI(popup);
    list.setFixedCellWidth(width - 20);
    list.setFixedCellHeight(field.getFontMetrics(field.getFont()).getHeight() + 5);
    list.setListData(offers.toArray(Offer[]::new));
    list.setVisibleRowCount(Math.min(offers.size(), MOST_ROWS));
    list.ensureIndexIsVisible(0);
    popup.pack();
    popup.show(field, Math.min(typedWidth, field.getWidth() - width), field.getHeight());
  }

  private Component draw(Offer offer, boolean selected) {
    JLabel name = Widgets.label(FilterHistory.shortened(offer.text));
    JLabel note = Widgets.label(offer.note);
    note.setHorizontalAlignment(SwingConstants.RIGHT);
    Color chosen = UIManager.getColor("List.selectionForeground");
    name.setForeground(selected ? chosen : list.getForeground());
    note.setForeground(selected ? chosen : Widgets.theme().faintText());
    JPanel row = new JPanel(new BorderLayout(16, 0));
    row.setBorder(BorderFactory.createEmptyBorder(0, 6, 0, 6));
    row.setBackground(
        new Color(
            UIManager.getColor(selected ? "List.selectionBackground" : "List.background")
                .getRGB()));
    row.add(name, BorderLayout.WEST);
    row.add(note, BorderLayout.CENTER);
    return row;
  }
}
