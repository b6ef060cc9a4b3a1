package org.nightjar.desktop.tables;

import static java.util.Objects.requireNonNull;

import java.awt.BorderLayout;
import java.awt.Rectangle;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import javax.swing.JPanel;
import javax.swing.JSplitPane;
import javax.swing.JTree;
import javax.swing.tree.DefaultMutableTreeNode;
import javax.swing.tree.DefaultTreeCellRenderer;
import javax.swing.tree.DefaultTreeModel;
import javax.swing.tree.TreePath;
import org.nightjar.desktop.api.Widgets;
import org.nightjar.engine.export.PlainText;
import org.nightjar.engine.table.Details;

/** A packet's field tree above its bytes. Choosing in one shows the place in the other. */
final class PacketDetails extends JPanel {
  private static final long serialVersionUID = 1;

  /** Shown by its text, since that is what a tree shows and copies. */
  private static final class Node extends DefaultMutableTreeNode {
    private static final long serialVersionUID = 1;

    final transient Details.Field field;

    Node(Details.Field field) {
      super(PlainText.escape(field.text()));
      this.field = field;
    }
  }

  private final JTree tree = new JTree(new DefaultMutableTreeNode());
  private final HexView bytes = new HexView(this::selectFieldAt);
  private final transient List<Node> nodes = new ArrayList<>();
  private final transient Set<String> expandedFields = new HashSet<>();

  PacketDetails() {
    super(new BorderLayout());
    tree.setName("fields");
    tree.setRootVisible(false);
    tree.setShowsRootHandles(true);
    tree.setCellRenderer(Widgets.plain(new DefaultTreeCellRenderer()));
    tree.addTreeSelectionListener(
        event -> {
          if (tree.getLastSelectedPathComponent() instanceof Node node) {
            bytes.highlight(node.field.offset(), node.field.length());
          }
        });
    add(
        Widgets.split(JSplitPane.VERTICAL_SPLIT, Widgets.scrolling(tree), bytes, 0.7),
        BorderLayout.CENTER);
  }

  /** Keeps open the kinds of field that were open in the packet before. */
  void show(Details.Fields packet) {
    nodes.forEach(node -> expandedFields.remove(node.field.name()));
    nodes.stream()
        .filter(node -> tree.isExpanded(path(node)))
        .forEach(node -> expandedFields.add(node.field.name()));
    nodes.clear();
    List<DefaultMutableTreeNode> parents = new ArrayList<>(List.of(new DefaultMutableTreeNode()));
    for (Details.Field field : packet.tree()) {
      Node node = new Node(field);
      parents.subList(Math.min(field.depth() + 1, parents.size()), parents.size()).clear();
      parents.get(parents.size() - 1).add(node);
      parents.add(node);
      nodes.add(node);
    }
    bytes.show(packet.bytes());
    tree.setModel(new DefaultTreeModel(parents.get(0)));
    nodes.stream()
        .filter(node -> expandedFields.contains(node.field.name()))
        .forEach(node -> tree.expandPath(path(node)));
  }

  private void selectFieldAt(int offset) {
    nodes.stream()
        .filter(
            node ->
                offset >= node.field.offset() && offset - node.field.offset() < node.field.length())
        .min(Comparator.comparingInt(node -> node.field.length()))
        .ifPresent(
            node -> {
              tree.setSelectionPath(path(node));
              tree.scrollRectToVisible(
                  new Rectangle(
                      0, requireNonNull(tree.getPathBounds(path(node))).y, 1, tree.getRowHeight()));
            });
  }

  private static TreePath path(Node node) {
    return new TreePath(node.getPath());
  }
}
