package org.nightjar.desktop.widgets;

import java.awt.Color;
import java.awt.Component;
import java.awt.Cursor;
import java.awt.Dimension;
import java.awt.Frame;
import java.awt.GridBagConstraints;
import java.awt.GridBagLayout;
import java.awt.Insets;
import java.awt.Toolkit;
import java.awt.datatransfer.StringSelection;
import java.util.List;
import java.util.function.Consumer;
import javax.swing.BorderFactory;
import javax.swing.JButton;
import javax.swing.JComponent;
import javax.swing.JLabel;
import javax.swing.JMenuItem;
import javax.swing.JPanel;
import javax.swing.JPopupMenu;
import javax.swing.JScrollPane;
import javax.swing.JSplitPane;
import javax.swing.JTextArea;
import javax.swing.KeyStroke;
import javax.swing.UIManager;
import javax.swing.event.DocumentEvent;
import javax.swing.event.DocumentListener;
import javax.swing.text.BadLocationException;
import javax.swing.text.DefaultCaret;
import javax.swing.text.DefaultHighlighter;
import javax.swing.text.Highlighter;
import javax.swing.text.JTextComponent;
import org.jspecify.annotations.Nullable;
import org.nightjar.charts.Theme;
import org.nightjar.engine.export.PlainText;
import org.nightjar.engine.table.Mark;
import org.openide.windows.WindowManager;

/** Components in Nightjar's manner. Those that show users' text never read it as HTML. */
public final class Widgets {
  private Widgets() {}

  public static Frame mainWindow() {
    return WindowManager.getDefault().getMainWindow();
  }

  /** The colours that go with the current look and feel. */
  public static Theme theme() {
    return UIManager.getBoolean("laf.dark") ? Theme.DARK : Theme.LIGHT;
  }

  /** A highlighter's colour, through which text shows. */
  public static Color markColor() {
    return new Color(255, 196, 0, theme().isDark() ? 85 : 100);
  }

  public static <C extends JComponent> C plain(C component) {
    component.putClientProperty("html.disable", true);
    return component;
  }

  /** Sets FlatLaf style properties, which follow a change of theme. */
  public static <C extends JComponent> C styled(C component, String style) {
    component.putClientProperty("FlatLaf.style", style);
    return component;
  }

  public static JLabel label(String text) {
    JLabel label = plain(new JLabel());
    label.setText(text);
    return label;
  }

  public static JLabel faintLabel(String text) {
    return faint(label(text));
  }

  public static <C extends JComponent> C faint(C component) {
    return styled(component, "foreground: mix($Label.foreground, $Panel.background, 68%)");
  }

  /** For words that say what is wrong. The look and feel's own reds are too dim on dark. */
  public static <C extends JComponent> C problem(C component) {
    return styled(component, "[light]foreground: #c62828; [dark]foreground: #ff9088");
  }

  /** Text that wraps, and can be selected and copied. */
  public static JTextArea paragraph(String text) {
    JTextArea area = new JTextArea(text);
    area.setEditable(false);
    area.setLineWrap(true);
    area.setWrapStyleWord(true);
    area.setOpaque(false);
    // Or setting the text would scroll whatever holds it to its end.
    ((DefaultCaret) area.getCaret()).setUpdatePolicy(DefaultCaret.NEVER_UPDATE);
    area.setBorder(BorderFactory.createEmptyBorder());
    return area;
  }

  public static JButton flatButton(String text, @Nullable String tip, Runnable action) {
    JButton button = plain(new JButton());
    button.setText(text);
    // With a space first, Swing never takes it for HTML.
    button.setToolTipText(tip != null && tip.startsWith("<") ? " " + tip : tip);
    button.putClientProperty("JButton.buttonType", "toolBarButton");
    button.setRequestFocusEnabled(false);
    button.addActionListener(event -> action.run());
    return button;
  }

  /** A button that looks like a link. */
  public static JButton link(String text, @Nullable String tip, Runnable action) {
    JButton link = flatButton(text, tip, action);
    link.setMargin(new Insets(0, 0, 0, 0));
    link.setCursor(Cursor.getPredefinedCursor(Cursor.HAND_CURSOR));
    return styled(link, "foreground: $Component.linkColor; toolbar.spacingInsets: 0,0,0,0");
  }

  /** A button that opens a menu, which is filled each time. */
  public static JButton menuButton(String text, String tip, Consumer<JPopupMenu> fill) {
    JButton button = flatButton(text, tip, () -> {});
    button.getAccessibleContext().setAccessibleName(tip);
    button.addActionListener(
        event -> {
          JPopupMenu menu = new JPopupMenu();
          fill.accept(menu);
          menu.show(button, 0, button.getHeight());
        });
    return button;
  }

  public static JMenuItem menuItem(String text, Runnable action) {
    JMenuItem item = plain(new JMenuItem());
    item.setText(text);
    item.addActionListener(event -> action.run());
    return item;
  }

  /** Read-only text in a fixed-width font, on a table's background. */
  public static JTextArea monospaced(String name) {
    JTextArea area = new JTextArea();
    area.setName(name);
    area.setEditable(false);
    area.setTabSize(4);
    area.setMargin(new Insets(6, 8, 6, 8));
    return styled(
        area,
        "font: -1 Monospaced; background: $Table.background; inactiveBackground: $Table.background");
  }

  /** Sets an area's text, highlights parts of it, and scrolls to the first of them. */
  public static void showMarked(JTextArea area, String text, List<Mark> marks) {
    Highlighter highlighter = area.getHighlighter();
    highlighter.removeAllHighlights();
    area.setText(text);
    area.setCaretPosition(marks.isEmpty() ? 0 : marks.get(0).start());
    try {
      for (Mark mark : marks) {
        highlighter.addHighlight(
            mark.start(), mark.end(), new DefaultHighlighter.DefaultHighlightPainter(markColor()));
      }
    } catch (BadLocationException e) {
      throw new IllegalArgumentException(e);
    }
  }

  /** Users' text as one line, cut after so many characters. */
  public static String shortened(String text, int most) {
    return PlainText.escape(PlainText.shortened(text, most));
  }

  public static void onEdit(JTextComponent field, Runnable listener) {
    field
        .getDocument()
        .addDocumentListener(
            new DocumentListener() {
              @Override
              public void insertUpdate(DocumentEvent event) {
                listener.run();
              }

              @Override
              public void removeUpdate(DocumentEvent event) {
                listener.run();
              }

              @Override
              public void changedUpdate(DocumentEvent event) {}
            });
  }

  public static void copy(String text) {
    Toolkit.getDefaultToolkit().getSystemClipboard().setContents(new StringSelection(text), null);
  }

  public static JScrollPane scrolling(Component content) {
    JScrollPane pane = new JScrollPane(content);
    pane.setBorder(BorderFactory.createEmptyBorder());
    return pane;
  }

  /** Children side by side, centred in height. */
  public static JPanel row(int gap, Component... children) {
    JPanel row = new JPanel(new GridBagLayout());
    row.setOpaque(false);
    GridBagConstraints place = new GridBagConstraints();
    place.insets = new Insets(0, 0, 0, gap);
    for (Component child : children) {
      row.add(child, place);
    }
    return row;
  }

  /** A split whose first part gets {@code share} of the room, until the user drags the divider. */
  public static JSplitPane split(
      int orientation, JComponent first, JComponent second, double share) {
    for (JComponent part : List.of(first, second)) {
      part.setMinimumSize(new Dimension(120, 80));
      part.setPreferredSize(new Dimension(120, 80));
    }
    JSplitPane split = new JSplitPane(orientation, true, first, second);
    split.setResizeWeight(share);
    split.setBorder(BorderFactory.createEmptyBorder());
    return split;
  }

  /** Binds a key, such as "ctrl C", while the component has the focus. */
  public static void bind(JComponent component, String key, Runnable action) {
    component.registerKeyboardAction(
        event -> action.run(), KeyStroke.getKeyStroke(key), JComponent.WHEN_FOCUSED);
  }
}
