package org.nightjar.desktop.packets;

import java.awt.BorderLayout;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.LongConsumer;
import java.util.function.Predicate;
import javax.swing.BorderFactory;
import javax.swing.JButton;
import javax.swing.JComboBox;
import javax.swing.JComponent;
import javax.swing.JDialog;
import javax.swing.JLabel;
import javax.swing.JPanel;
import javax.swing.JTextField;
import javax.swing.KeyStroke;
import javax.swing.SwingUtilities;
import org.nightjar.desktop.api.Export;
import org.nightjar.desktop.api.WorkspaceModel;
import org.nightjar.desktop.widgets.Background;
import org.nightjar.desktop.widgets.FileDialogs;
import org.nightjar.desktop.widgets.Widgets;
import org.nightjar.engine.Plurals;
import org.nightjar.engine.export.OutputFile;
import org.nightjar.engine.packets.FollowedStream;
import org.nightjar.engine.packets.FollowedStream.Chunk;
import org.nightjar.engine.packets.FollowedStream.Side;
import org.nightjar.engine.packets.PacketSource;
import org.nightjar.engine.packets.StreamId;
import org.nightjar.engine.packets.Transcript;
import org.nightjar.engine.time.Nanos;
import org.nightjar.engine.time.TimeRange;

/** What the two sides of a conversation said. It fills as the capture is read, and as it grows. */
final class FollowWindow extends JDialog {
  private static final long serialVersionUID = 1;
  private static final int MOST_BYTES = 1_000_000;
  private static final int MOST_CHUNKS = 20_000;
  private static final long TURN_NANOS = 200 * Nanos.MILLISECOND;

  private record Reading(List<Chunk> chunks, double progress) {}

  private final transient WorkspaceModel model;
  private final transient PacketSource capture;
  private final transient StreamId id;
  private final transient FollowedStream stream;
  private final transient Background<Reading> reading;
  private final transient List<Chunk> kept = new ArrayList<>();
  private final long[] sent = new long[Side.values().length];
  private final TranscriptArea area;
  private final JComboBox<String> sides =
      new JComboBox<>(new String[] {"Both directions", "From the client", "From the server"});
  private final JComboBox<String> styles = new JComboBox<>(new String[] {"Text", "Hex"});
  private final JLabel summary = Widgets.faintLabel("Reading…");
  private long keptBytes;
  private boolean cut;

  FollowWindow(WorkspaceModel model, PacketSource capture, StreamId id, LongConsumer goToPacket) {
    super(Widgets.mainWindow(), id + " — " + capture.name(), false);
    this.model = model;
    this.capture = capture;
    this.id = id;
    this.stream = new FollowedStream(capture, id, TimeRange.ALL);
    this.reading = new Background<>(this::arrived, summary::setText);
    this.area = new TranscriptArea(id, goToPacket);
    setName("follow");
    setDefaultCloseOperation(DISPOSE_ON_CLOSE);
    JPanel content = new JPanel(new BorderLayout());
    content.add(controls(), BorderLayout.NORTH);
    content.add(Widgets.scrolling(area), BorderLayout.CENTER);
    summary.setName("follow.summary");
    summary.setBorder(BorderFactory.createEmptyBorder(5, 8, 5, 8));
    content.add(summary, BorderLayout.SOUTH);
    setContentPane(content);
    bind("ESCAPE", this::dispose);
    setSize(860, 620);
    setLocationRelativeTo(getOwner());
    model.on(
        WorkspaceModel.Change.DATA,
        () -> {
          if (isDisplayable()) {
            readOn();
          }
        });
    readOn();
  }

  private JComponent controls() {
    sides.setName("follow.sides");
    sides.addActionListener(event -> showAgain());
    styles.setName("follow.style");
    styles.addActionListener(event -> showAgain());
    JTextField find = new JTextField(20);
    find.setName("follow.find");
    find.putClientProperty("JTextField.placeholderText", "Find (Ctrl+F, then Enter)");
    find.addActionListener(
        event ->
            find.putClientProperty(
                "JComponent.outline", area.findNext(find.getText()) ? null : "error"));
    bind("ctrl F", find::requestFocusInWindow);
    JButton save =
        Widgets.flatButton(
            "Save As…", "Write the whole stream, as its bytes or as shown", this::save);
    save.setName("follow.save");
    JPanel controls = new JPanel(new BorderLayout());
    controls.setBorder(BorderFactory.createEmptyBorder(6, 8, 6, 0));
    controls.add(Widgets.row(8, sides, styles), BorderLayout.WEST);
    controls.add(Widgets.row(8, find, save), BorderLayout.EAST);
    return controls;
  }

  private void bind(String key, Runnable action) {
    getRootPane()
        .registerKeyboardAction(
            event -> action.run(), KeyStroke.getKeyStroke(key), JComponent.WHEN_IN_FOCUSED_WINDOW);
  }

  private void readOn() {
    reading.request(
        cancellation -> {
          List<Chunk> chunks = new ArrayList<>();
          long start = System.nanoTime();
          do {
            chunks.addAll(stream.next());
          } while (!stream.isExhausted()
              && chunks.isEmpty()
              && System.nanoTime() - start < TURN_NANOS);
          return new Reading(chunks, stream.progress());
        });
  }

  private void arrived(Reading news) {
    int before = kept.size();
    for (Chunk chunk : news.chunks) {
      sent[chunk.side() == Side.CLIENT ? 0 : 1] += chunk.bytes().remaining();
      cut |= keptBytes >= MOST_BYTES || kept.size() >= MOST_CHUNKS;
      if (!cut) {
        kept.add(chunk.detached());
        keptBytes += chunk.bytes().remaining();
      }
    }
    area.add(kept.subList(before, kept.size()).stream().filter(wanted()).toList());
    summary.setText(
        "Client sent "
            + Plurals.count(sent[0], "byte")
            + ", server "
            + Plurals.count(sent[1], "byte")
            + (news.progress < 1 ? " so far; reading " + (int) (news.progress * 100) + "%." : ".")
            + (cut
                ? " The first "
                    + Plurals.count(keptBytes, "byte")
                    + " are shown; Save As writes all."
                : " A double click goes to the packet."));
    if (news.progress < 1) {
      readOn();
    }
  }

  private Predicate<Chunk> wanted() {
    int choice = sides.getSelectedIndex();
    return chunk -> choice == 0 || chunk.side() == (choice == 1 ? Side.CLIENT : Side.SERVER);
  }

  private Transcript.Style style() {
    return styles.getSelectedIndex() == 0 ? Transcript.Style.TEXT : Transcript.Style.HEX;
  }

  private void showAgain() {
    area.restart(style());
    area.add(kept.stream().filter(wanted()).toList());
  }

  private void save() {
    Predicate<Chunk> wanted = wanted();
    Transcript.Style style = style();
    FileDialogs.chooseOutput("Save Stream", "stream-" + id.number(), "bin", "txt")
        .ifPresent(
            file ->
                Export.start(model, "Stream", file, export -> write(file, wanted, style, export)));
  }

  private void write(Path file, Predicate<Chunk> wanted, Transcript.Style style, Export export) {
    boolean raw = file.toString().toLowerCase(Locale.ROOT).endsWith(".bin");
    try (FollowedStream whole = new FollowedStream(capture, id, TimeRange.ALL)) {
      OutputFile.write(
          file,
          export,
          out -> {
            if (raw) {
              whole.writeBytes(wanted, out);
            } else {
              whole.writeTranscript(wanted, new Transcript(id, style), out);
            }
          });
    }
    // The status line may be hidden behind this window.
    SwingUtilities.invokeLater(() -> summary.setText("Written to " + file));
  }

  @Override
  public void dispose() {
    reading.cancel();
    stream.close();
    kept.clear();
    area.restart(style());
    super.dispose();
  }
}
