package org.nightjar.desktop.packets;

import java.awt.BorderLayout;
import java.awt.Dimension;
import java.awt.event.ComponentAdapter;
import java.awt.event.ComponentEvent;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.LongConsumer;
import javax.swing.BorderFactory;
import javax.swing.JButton;
import javax.swing.JComponent;
import javax.swing.JLabel;
import javax.swing.JPanel;
import javax.swing.JPopupMenu;
import javax.swing.JSplitPane;
import javax.swing.JTabbedPane;
import org.nightjar.desktop.widgets.Widgets;
import org.nightjar.engine.Plurals;
import org.nightjar.engine.packets.PacketTree;

/** A packet's field tree above its bytes. Choosing in one shows the place in the other. */
final class PacketDetails extends JPanel {
  static final PacketTree NOTHING = new PacketTree(List.of(), List.of());

  private static final long serialVersionUID = 1;

  /** Any lower, and the bytes would leave the tree only a few lines. */
  private static final int LEAST_HEIGHT_FOR_BYTES = 260;

  private final FieldTree fields;
  private final JSplitPane split;
  private final JButton fold = Widgets.link("Hide Bytes", null, this::toggleBytes);
  private boolean userHasChosen;
  private final JTabbedPane sources =
      new JTabbedPane(JTabbedPane.BOTTOM, JTabbedPane.SCROLL_TAB_LAYOUT);
  private final JLabel chosen = Widgets.faintLabel(" ");
  private final transient List<HexView> views = new ArrayList<>();
  private transient PacketTree packet = NOTHING;

  PacketDetails(BiConsumer<JPopupMenu, PacketTree.Node> fillMenu, LongConsumer goToPacket) {
    super(new BorderLayout());
    fields = new FieldTree(this::showPlace, fillMenu, goToPacket);
    sources.setName("byteSources");
    sources.setFocusable(false);
    Widgets.styled(Widgets.plain(sources), "hideTabAreaWithOneTab: true; tabHeight: 24");
    chosen.setName("chosenField");
    chosen.setBorder(BorderFactory.createEmptyBorder(2, 8, 2, 8));
    JComponent tree = Widgets.scrolling(fields);
    split = Widgets.split(JSplitPane.VERTICAL_SPLIT, tree, sources, 0.6);
    add(split, BorderLayout.CENTER);
    // On a low screen the tree comes first, and the bytes keep a few lines.
    tree.setPreferredSize(new Dimension(120, 175));
    sources.setPreferredSize(new Dimension(120, 62));
    sources.setMinimumSize(sources.getPreferredSize());
    fold.setName("foldBytes");
    JPanel foot = new JPanel(new BorderLayout());
    foot.add(chosen, BorderLayout.CENTER);
    foot.add(Widgets.row(8, fold), BorderLayout.EAST);
    add(foot, BorderLayout.SOUTH);
    addComponentListener(
        new ComponentAdapter() {
          @Override
          public void componentResized(ComponentEvent event) {
            if (!userHasChosen) {
              showBytes(getHeight() >= LEAST_HEIGHT_FOR_BYTES);
            }
          }
        });
  }

  private void toggleBytes() {
    userHasChosen = true;
    showBytes(!sources.isVisible());
  }

  private void showBytes(boolean wanted) {
    if (wanted != sources.isVisible()) {
      sources.setVisible(wanted);
      fold.setText(wanted ? "Hide Bytes" : "Show Bytes");
      split.resetToPreferredSizes();
    }
  }

  PacketFacts packet() {
    return new PacketFacts(packet);
  }

  void show(PacketTree shown) {
    packet = shown;
    sources.removeAll();
    views.clear();
    for (PacketTree.Source source : shown.sources()) {
      int place = views.size();
      HexView view = new HexView(source.bytes(), offset -> fields.chooseAt(place, offset));
      views.add(view);
      sources.addTab(
          source.label() + " (" + Plurals.count(source.bytes().remaining(), "byte") + ")",
          Widgets.scrolling(view));
    }
    chosen.setText(" ");
    fields.show(shown.nodes());
  }

  private void showPlace(PacketTree.Node field) {
    views.forEach(view -> view.mark(0, 0));
    if (field.length() == 0) {
      chosen.setText(field.name().isEmpty() ? " " : field.name());
      return;
    }
    sources.setSelectedIndex(field.source());
    views.get(field.source()).mark(field.offset(), field.length());
    chosen.setText(
        field.name() + ", " + Plurals.count(field.length(), "byte") + " at " + field.offset());
  }
}
