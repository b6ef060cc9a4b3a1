package org.nightjar.desktop.packets;

import java.awt.Component;
import java.awt.Point;
import java.awt.Rectangle;
import java.awt.event.MouseAdapter;
import java.awt.event.MouseEvent;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.LongConsumer;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import javax.swing.JPopupMenu;
import javax.swing.JTree;
import javax.swing.KeyStroke;
import javax.swing.SwingUtilities;
import javax.swing.UIManager;
import javax.swing.tree.DefaultMutableTreeNode;
import javax.swing.tree.DefaultTreeCellRenderer;
import javax.swing.tree.DefaultTreeModel;
import javax.swing.tree.TreePath;
import javax.swing.tree.TreeSelectionModel;
import org.nightjar.desktop.widgets.Widgets;
import org.nightjar.engine.export.PlainText;
import org.nightjar.engine.logs.Level;
import org.nightjar.engine.packets.PacketTree;

/** A packet's fields. What was open and chosen in one packet stays so in the next. */
final class FieldTree extends JTree {
  private static final long serialVersionUID = 1;

  private static final class Line extends DefaultMutableTreeNode {
    private static final long serialVersionUID = 1;

    final transient PacketTree.Node field;

    Line(PacketTree.Node field) {
      super(PlainText.escape(field.text()));
      this.field = field;
    }

    TreePath path() {
      return new TreePath(getPath());
    }
  }

  /** Opening more than this many lines one by one would freeze the window. */
  private static final int MOST_OPENED = 2000;

  private final transient List<Line> lines = new ArrayList<>();
  private final transient Set<String> openFields = new HashSet<>();
  private final transient BiConsumer<JPopupMenu, PacketTree.Node> fillMenu;
  private final transient LongConsumer goToPacket;
  private String chosenField = "";

  FieldTree(
      Consumer<PacketTree.Node> onChoice,
      BiConsumer<JPopupMenu, PacketTree.Node> fillMenu,
      LongConsumer goToPacket) {
    super(new DefaultMutableTreeNode());
    this.fillMenu = fillMenu;
    this.goToPacket = goToPacket;
    setName("fields");
    Widgets.styled(this, "background: $Table.background");
    setRootVisible(false);
    setShowsRootHandles(true);
    setLargeModel(true);
    setCellRenderer(Widgets.plain(new LinkColours()));
    getSelectionModel().setSelectionMode(TreeSelectionModel.SINGLE_TREE_SELECTION);
    addTreeSelectionListener(
        event ->
            chosen()
                .ifPresent(
                    field -> {
                      chosenField = field.name();
                      onChoice.accept(field);
                    }));
    addMouseListener(new Clicks());
    Widgets.bind(this, "ENTER", this::followLink);
    Widgets.bind(this, "ctrl RIGHT", this::openAll);
    Widgets.bind(this, "ctrl LEFT", this::closeAll);
  }

  private Optional<PacketTree.Node> chosen() {
    return getLastSelectedPathComponent() instanceof Line line
        ? Optional.of(line.field)
        : Optional.empty();
  }

  void show(List<PacketTree.Node> fields) {
    List<Line> parents = lines.stream().filter(line -> !line.isLeaf()).toList();
    parents.forEach(line -> openFields.remove(line.field.name()));
    parents.stream()
        .filter(line -> isExpanded(line.path()))
        .forEach(line -> openFields.add(line.field.name()));
    lines.clear();
    List<DefaultMutableTreeNode> above = new ArrayList<>(List.of(new DefaultMutableTreeNode()));
    for (PacketTree.Node field : fields) {
      Line line = new Line(field);
      above.subList(Math.min(field.depth() + 1, above.size()), above.size()).clear();
      above.get(above.size() - 1).add(line);
      above.add(line);
      lines.add(line);
    }
    setModel(new DefaultTreeModel(above.get(0)));
    open(line -> openFields.contains(line.field.name()) && isVisible(line.path()));
    lines.stream()
        .filter(line -> line.field.name().equals(chosenField) && isVisible(line.path()))
        .findFirst()
        .ifPresent(this::choose);
  }

  private void open(Predicate<Line> wanted) {
    lines.stream()
        .filter(line -> !line.isLeaf())
        .limit(MOST_OPENED)
        .filter(wanted)
        .forEach(line -> expandPath(line.path()));
  }

  private void openAll() {
    open(line -> true);
  }

  private void closeAll() {
    for (int row = getRowCount() - 1; row >= 0; row--) {
      collapseRow(row);
    }
    openFields.clear();
  }

  /** Chooses the narrowest field that was read from this byte. */
  void chooseAt(int source, int offset) {
    lines.stream()
        .filter(
            line ->
                line.field.source() == source
                    && offset >= line.field.offset()
                    && offset - line.field.offset() < line.field.length())
        .min(
            Comparator.<Line>comparingInt(line -> line.field.length())
                .thenComparing(line -> line.field.depth() == 0))
        .ifPresent(this::choose);
  }

  private void choose(Line line) {
    setSelectionPath(line.path());
    Rectangle bounds = getPathBounds(line.path());
    if (bounds != null) {
      scrollRectToVisible(new Rectangle(0, bounds.y, 1, bounds.height));
    }
  }

  private void followLink() {
    chosen().ifPresent(field -> PacketFacts.linkIn(field).ifPresent(goToPacket));
  }

  private void showMenu(PacketTree.Node field, Point at) {
    JPopupMenu menu = new JPopupMenu();
    PacketFacts.linkIn(field)
        .ifPresent(
            number -> menu.add(Widgets.menuItem("Go to Packet " + number, this::followLink)));
    fillMenu.accept(menu, field);
    menu.add(Widgets.menuItem("Copy All Fields", () -> Widgets.copy(allText())));
    menu.addSeparator();
    menu.add(Widgets.menuItem("Expand All", this::openAll))
        .setAccelerator(KeyStroke.getKeyStroke("ctrl RIGHT"));
    menu.add(Widgets.menuItem("Collapse All", this::closeAll))
        .setAccelerator(KeyStroke.getKeyStroke("ctrl LEFT"));
    menu.show(this, at.x, at.y);
  }

  private String allText() {
    return lines.stream()
        .map(line -> "    ".repeat(line.field.depth()) + line + "\n")
        .collect(Collectors.joining());
  }

  private final class Clicks extends MouseAdapter {
    @Override
    public void mousePressed(MouseEvent event) {
      if (event.isPopupTrigger() && getRowCount() > 0) {
        setSelectionRow(getClosestRowForLocation(event.getX(), event.getY()));
        chosen().ifPresent(field -> showMenu(field, event.getPoint()));
      }
    }

    @Override
    public void mouseReleased(MouseEvent event) {
      mousePressed(event);
    }

    @Override
    public void mouseClicked(MouseEvent event) {
      if (event.getClickCount() == 2 && SwingUtilities.isLeftMouseButton(event)) {
        followLink();
      }
    }
  }

  private static final class LinkColours extends DefaultTreeCellRenderer {
    private static final long serialVersionUID = 1;

    @Override
    public Component getTreeCellRendererComponent(
        JTree tree,
        Object value,
        boolean selected,
        boolean open,
        boolean leaf,
        int row,
        boolean focus) {
      super.getTreeCellRendererComponent(tree, value, selected, open, leaf, row, focus);
      setIcon(null);
      setBackgroundNonSelectionColor(tree.getBackground());
      if (value instanceof Line line && !selected) {
        if (PacketFacts.linkIn(line.field).isPresent()) {
          setForeground(UIManager.getColor("Component.linkColor"));
        } else if (line.field.name().equals("_ws.malformed")) {
          setForeground(Widgets.theme().level(Level.ERROR));
        }
      }
      return this;
    }
  }
}
