package org.nightjar.desktop.packets;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.awt.Dimension;
import java.awt.Font;
import java.awt.Graphics;
import java.awt.Graphics2D;
import java.awt.Point;
import java.awt.Rectangle;
import java.awt.RenderingHints;
import java.awt.event.ComponentAdapter;
import java.awt.event.ComponentEvent;
import java.awt.event.MouseAdapter;
import java.awt.event.MouseEvent;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.function.IntConsumer;
import javax.swing.JComponent;
import javax.swing.JPopupMenu;
import javax.swing.Scrollable;
import javax.swing.SwingUtilities;
import javax.swing.UIManager;
import org.nightjar.charts.Theme;
import org.nightjar.desktop.widgets.Background;
import org.nightjar.desktop.widgets.FileDialogs;
import org.nightjar.desktop.widgets.Messages;
import org.nightjar.desktop.widgets.Widgets;
import org.nightjar.engine.export.OutputFile;

/**
 * Bytes in hex and as text: sixteen to a line, or eight where there is no room for that. Only the
 * lines on the screen are spelled, since a reassembled message can have millions.
 */
final class HexView extends JComponent implements Scrollable {
  private static final long serialVersionUID = 1;
  private static final int MARGIN = 8;
  private static final HexFormat HEX = HexFormat.of();

  private final transient ByteBuffer bytes;
  private final int offsetDigits;
  private int markStart;
  private int markEnd;
  private boolean markUnseen;

  HexView(ByteBuffer shown, IntConsumer onByteClicked) {
    bytes = shown.slice();
    offsetDigits = Math.max(4, Integer.toHexString(bytes.limit()).length());
    setName("bytes");
    setFont(new Font(Font.MONOSPACED, Font.PLAIN, UIManager.getFont("Label.font").getSize() - 1));
    addMouseListener(
        new MouseAdapter() {
          @Override
          public void mousePressed(MouseEvent event) {
            if (SwingUtilities.isLeftMouseButton(event)) {
              onByteClicked.accept(byteAt(event.getPoint()));
            }
          }
        });
    addComponentListener(
        new ComponentAdapter() {
          @Override
          public void componentResized(ComponentEvent event) {
            revalidate();
            revealMark();
          }
        });
    JPopupMenu menu = new JPopupMenu();
    menu.add(Widgets.menuItem("Copy as Hex", () -> Widgets.copy(HEX.formatHex(marked()))));
    menu.add(Widgets.menuItem("Copy as Text", () -> Widgets.copy(new String(marked(), UTF_8))));
    menu.add(Widgets.menuItem("Save Bytes…", this::save));
    setComponentPopupMenu(menu);
  }

  void mark(int offset, int length) {
    markStart = Math.min(offset, bytes.limit());
    markEnd = (int) Math.min((long) offset + length, bytes.limit());
    markUnseen = markEnd > markStart;
    revealMark();
    repaint();
  }

  /** Waits for the first layout, if need be. */
  private void revealMark() {
    if (markUnseen && getWidth() > 0) {
      markUnseen = false;
      scrollRectToVisible(
          new Rectangle(0, markStart / perLine() * lineHeight(), 1, lineHeight() + MARGIN));
    }
  }

  /** All bytes if none are marked. */
  private byte[] marked() {
    return markEnd > markStart ? range(markStart, markEnd) : range(0, bytes.limit());
  }

  private byte[] range(int start, int end) {
    byte[] part = new byte[end - start];
    bytes.get(start, part);
    return part;
  }

  private void save() {
    byte[] content = marked();
    FileDialogs.chooseOutput("Save Bytes", "bytes", "bin")
        .ifPresent(
            file ->
                new Background<Path>(written -> {}, why -> Messages.show("Cannot Save", why))
                    .request(
                        cancellation -> {
                          OutputFile.write(file, out -> out.write(content));
                          return file;
                        }));
  }

  private int lineHeight() {
    return getFontMetrics(getFont()).getHeight();
  }

  private int charWidth() {
    return getFontMetrics(getFont()).charWidth('0');
  }

  private int perLine() {
    return getWidth() >= hexLeft(15) + (4 + 16) * charWidth() ? 16 : 8;
  }

  private int hexLeft(int inLine) {
    return MARGIN
        + (offsetDigits + 1 + 2 * inLine) * charWidth()
        + (1 + inLine + inLine / 8) * (charWidth() / 2 + 1);
  }

  private int textLeft(int inLine) {
    return hexLeft(perLine() - 1) + (4 + inLine) * charWidth();
  }

  private int byteAt(Point point) {
    boolean inText = point.x >= textLeft(-1);
    int inLine = perLine() - 1;
    while (inLine > 0
        && point.x < (inText ? textLeft(inLine) : hexLeft(inLine) - charWidth() / 2)) {
      inLine--;
    }
    return Math.max(0, point.y - MARGIN / 2) / lineHeight() * perLine() + inLine;
  }

  @Override
  protected void paintComponent(Graphics graphics) {
    Rectangle clip = graphics.getClipBounds();
    graphics.setColor(UIManager.getColor("Table.background"));
    graphics.fillRect(clip.x, clip.y, clip.width, clip.height);
    ((Graphics2D) graphics)
        .setRenderingHint(
            RenderingHints.KEY_TEXT_ANTIALIASING, RenderingHints.VALUE_TEXT_ANTIALIAS_ON);
    for (int line = Math.max(0, clip.y / lineHeight() - 1);
        line <= (clip.y + clip.height) / lineHeight() && line * perLine() < bytes.limit();
        line++) {
      paintLine(graphics, line * perLine(), MARGIN / 2 + line * lineHeight());
    }
  }

  private void paintLine(Graphics graphics, int first, int top) {
    Theme theme = Widgets.theme();
    byte[] line = range(first, Math.min(first + perLine(), bytes.limit()));
    int from = Math.max(markStart - first, 0);
    int until = Math.min(markEnd - first, line.length);
    if (from < until) {
      graphics.setColor(Theme.translucent(theme.accent(), 80));
      int hexWidth = hexLeft(until - 1) - hexLeft(from) + 2 * charWidth();
      graphics.fillRect(hexLeft(from) - 1, top, hexWidth + 2, lineHeight());
      graphics.fillRect(textLeft(from), top, (until - from) * charWidth(), lineHeight());
    }
    int baseline = top + graphics.getFontMetrics().getAscent();
    graphics.setColor(theme.faintText());
    graphics.drawString(HEX.toHexDigits(first, offsetDigits), MARGIN, baseline);
    for (int i = 0; i < line.length; i++) {
      graphics.setColor(theme.text());
      graphics.drawString(HEX.toHexDigits(line[i]), hexLeft(i), baseline);
      boolean printable = line[i] >= ' ' && line[i] < 0x7f;
      graphics.setColor(printable ? theme.text() : theme.neutral());
      graphics.drawString(printable ? Character.toString(line[i]) : "·", textLeft(i), baseline);
    }
  }

  @Override
  public Dimension getPreferredSize() {
    return new Dimension(0, (bytes.limit() + perLine() - 1) / perLine() * lineHeight() + MARGIN);
  }

  @Override
  public Dimension getPreferredScrollableViewportSize() {
    return new Dimension(0, 0);
  }

  @Override
  public int getScrollableUnitIncrement(Rectangle visible, int orientation, int direction) {
    return lineHeight();
  }

  @Override
  public int getScrollableBlockIncrement(Rectangle visible, int orientation, int direction) {
    return visible.height;
  }

  @Override
  public boolean getScrollableTracksViewportWidth() {
    return true;
  }

  @Override
  public boolean getScrollableTracksViewportHeight() {
    return getParent().getHeight() > getPreferredSize().height;
  }
}
