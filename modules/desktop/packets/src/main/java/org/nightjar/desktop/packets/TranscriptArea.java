package org.nightjar.desktop.packets;

import java.awt.Color;
import java.awt.Graphics;
import java.awt.Insets;
import java.awt.Point;
import java.awt.Rectangle;
import java.awt.event.MouseAdapter;
import java.awt.event.MouseEvent;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.LongConsumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.swing.JTextArea;
import javax.swing.UIManager;
import javax.swing.text.AttributeSet;
import javax.swing.text.DefaultCaret;
import javax.swing.text.PlainDocument;
import org.jspecify.annotations.Nullable;
import org.nightjar.charts.Theme;
import org.nightjar.desktop.widgets.Widgets;
import org.nightjar.engine.packets.FollowedStream.Chunk;
import org.nightjar.engine.packets.FollowedStream.Side;
import org.nightjar.engine.packets.StreamId;
import org.nightjar.engine.packets.Transcript;

/** A conversation as text, on orange where the client speaks and on blue where the server does. */
final class TranscriptArea extends JTextArea {
  private static final long serialVersionUID = 1;
  private static final int STRIPE = 3;

  private final transient StreamId stream;
  // By where each one's text starts.
  private final NavigableMap<Integer, Chunk> chunks = new TreeMap<>();
  private transient Transcript transcript;

  TranscriptArea(StreamId stream, LongConsumer goToPacket) {
    this.stream = stream;
    this.transcript = new Transcript(stream, Transcript.Style.TEXT);
    setDocument(new LeftToRight());
    setName("follow.text");
    setEditable(false);
    setLineWrap(true);
    setOpaque(false);
    setMargin(new Insets(0, 12, 6, 8));
    Widgets.styled(this, "font: -1 Monospaced; [dark]foreground: #dfe3ea");
    ((DefaultCaret) getCaret()).setUpdatePolicy(DefaultCaret.NEVER_UPDATE);
    addMouseListener(
        new MouseAdapter() {
          @Override
          public void mouseClicked(MouseEvent event) {
            if (event.getClickCount() == 2) {
              chunkAt(event.getPoint()).ifPresent(chunk -> goToPacket.accept(chunk.frame()));
            }
          }
        });
  }

  void restart(Transcript.Style style) {
    transcript = new Transcript(stream, style);
    chunks.clear();
    setText("");
  }

  void add(List<Chunk> more) {
    StringBuilder text = new StringBuilder();
    for (Chunk chunk : more) {
      text.append(transcript.before(chunk));
      chunks.put(getDocument().getLength() + text.length(), chunk);
      text.append(transcript.spell(chunk));
    }
    append(text.toString());
  }

  /** Selects the next place that holds the words, in any letter case, and tells if there is one. */
  boolean findNext(String words) {
    Matcher matcher =
        Pattern.compile(words, Pattern.LITERAL | Pattern.CASE_INSENSITIVE).matcher(getText());
    if (!matcher.find(getSelectionEnd()) && !matcher.find(0)) {
      return false;
    }
    select(matcher.start(), matcher.end());
    getCaret().setSelectionVisible(true);
    return true;
  }

  private Optional<Chunk> chunkAt(Point point) {
    return Optional.ofNullable(chunks.floorEntry(viewToModel2D(point))).map(Map.Entry::getValue);
  }

  @Override
  protected void paintComponent(Graphics graphics) {
    Rectangle clip = graphics.getClipBounds();
    Color plain = UIManager.getColor("Table.background");
    graphics.setColor(plain);
    graphics.fillRect(clip.x, clip.y, clip.width, clip.height);
    int bottom = Math.min(clip.y + clip.height, getPreferredSize().height - getInsets().bottom);
    for (int y = clip.y - clip.y % getRowHeight(); y < bottom; y += getRowHeight()) {
      Chunk chunk = chunkAt(new Point(0, y + getRowHeight() / 2)).orElse(null);
      if (chunk != null) {
        Color side = Widgets.theme().series().get(chunk.side() == Side.CLIENT ? 0 : 1);
        graphics.setColor(Theme.mix(plain, side, 0.1));
        graphics.fillRect(0, y, getWidth(), getRowHeight());
        graphics.setColor(side);
        graphics.fillRect(0, y, STRIPE, getRowHeight());
      }
    }
    super.paintComponent(graphics);
  }

  /** One Arabic or Thai letter would switch Swing to a layout that takes minutes for a megabyte. */
  private static final class LeftToRight extends PlainDocument {
    private static final long serialVersionUID = 1;

    @Override
    protected void insertUpdate(DefaultDocumentEvent change, @Nullable AttributeSet attributes) {
      putProperty("i18n", false);
      super.insertUpdate(change, attributes);
    }
  }
}
