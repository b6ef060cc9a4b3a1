package org.nightjar.desktop.tables;

import java.awt.event.ComponentAdapter;
import java.awt.event.ComponentEvent;
import java.awt.event.MouseAdapter;
import java.awt.event.MouseEvent;
import java.nio.ByteBuffer;
import java.util.HexFormat;
import java.util.function.IntConsumer;
import javax.swing.BorderFactory;
import javax.swing.JScrollPane;
import javax.swing.JTextArea;
import javax.swing.text.BadLocationException;
import javax.swing.text.DefaultHighlighter;
import javax.swing.text.Highlighter;
import org.nightjar.charts.Theme;
import org.nightjar.desktop.api.Widgets;

/** Bytes in hex and as text: sixteen to a line, or eight where there is no room for that. */
final class HexView extends JScrollPane {
  private static final long serialVersionUID = 1;
  private static final int OFFSET_CHARS = 7;

  private final JTextArea area = Widgets.monospaced("bytes");
  private transient ByteBuffer bytes = ByteBuffer.allocate(0);
  private int perLine = 16;

  HexView(IntConsumer onByteClicked) {
    setViewportView(area);
    setBorder(BorderFactory.createEmptyBorder());
    area.addMouseListener(
        new MouseAdapter() {
          @Override
          public void mouseClicked(MouseEvent event) {
            onByteClicked.accept(byteAt(area.viewToModel2D(event.getPoint())));
          }
        });
    addComponentListener(
        new ComponentAdapter() {
          @Override
          public void componentResized(ComponentEvent event) {
            if (fittingPerLine() != perLine) {
              HexView.this.show(bytes);
            }
          }
        });
  }

  private int fittingPerLine() {
    int room = (getWidth() - 30) / area.getFontMetrics(area.getFont()).charWidth('0');
    return room >= OFFSET_CHARS + 16 * 4 + 1 ? 16 : 8;
  }

  void show(ByteBuffer shown) {
    bytes = shown;
    perLine = fittingPerLine();
    StringBuilder text = new StringBuilder();
    for (int first = 0; first < bytes.limit(); first += perLine) {
      byte[] line = new byte[Math.min(perLine, bytes.limit() - first)];
      bytes.get(first, line);
      text.append(HexFormat.of().toHexDigits(first, OFFSET_CHARS - 2)).append("  ");
      text.append(HexFormat.ofDelimiter(" ").formatHex(line))
          .append(" ".repeat(3 * (perLine - line.length) + 2));
      for (byte value : line) {
        text.append(value >= ' ' && value < 0x7f ? (char) value : '.');
      }
      text.append('\n');
    }
    area.getHighlighter().removeAllHighlights();
    area.setText(text.toString());
    area.setCaretPosition(0);
  }

  void highlight(int offset, int length) {
    area.getHighlighter().removeAllHighlights();
    Highlighter.HighlightPainter painter =
        new DefaultHighlighter.DefaultHighlightPainter(
            Theme.translucent(Widgets.theme().accent(), 80));
    int end = Math.min(offset + length, bytes.limit());
    try {
      for (int first = offset; first < end; first += perLine - first % perLine) {
        int count = Math.min(end - first, perLine - first % perLine);
        int lineStart = first / perLine * lineChars();
        int hex = lineStart + OFFSET_CHARS + 3 * (first % perLine);
        int letters = lineStart + lettersColumn() + first % perLine;
        area.getHighlighter().addHighlight(hex, hex + 3 * count - 1, painter);
        area.getHighlighter().addHighlight(letters, letters + count, painter);
        if (first == offset) {
          area.setCaretPosition(hex);
        }
      }
    } catch (BadLocationException e) {
      throw new IllegalStateException("The text is not laid out as its bytes are.", e);
    }
  }

  private int byteAt(int position) {
    int column = position % lineChars();
    int inLine = column >= lettersColumn() ? column - lettersColumn() : (column - OFFSET_CHARS) / 3;
    return position / lineChars() * perLine + Math.max(0, Math.min(inLine, perLine - 1));
  }

  private int lettersColumn() {
    return OFFSET_CHARS + 3 * perLine + 1;
  }

  private int lineChars() {
    return lettersColumn() + perLine + 1;
  }
}
