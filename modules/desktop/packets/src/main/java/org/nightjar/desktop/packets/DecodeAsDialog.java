package org.nightjar.desktop.packets;

import java.awt.BorderLayout;
import java.awt.Dimension;
import java.awt.GridBagLayout;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import javax.swing.Box;
import javax.swing.DefaultListCellRenderer;
import javax.swing.JButton;
import javax.swing.JComponent;
import javax.swing.JList;
import javax.swing.JOptionPane;
import javax.swing.JPanel;
import javax.swing.JScrollPane;
import org.nightjar.desktop.widgets.FileDialogs;
import org.nightjar.desktop.widgets.Widgets;
import org.nightjar.engine.packets.DecodingChoice;
import org.nightjar.engine.packets.LoadedDecoding;
import org.nightjar.engine.packets.PacketFields.Definitions;
import org.nightjar.engine.schema.Schema;

/** Asks for the user's own definitions, and which protocol is spoken on which port. */
final class DecodeAsDialog {
  private static final int PROBLEM_HEIGHT = 80;

  private final JList<Path> files = new JList<>();
  private final JList<String> rules = new JList<>();
  private final DecodingProblem problem = new DecodingProblem("decodeAs.problem");
  private final DecodingWatch watch = new DecodingWatch(this::showLoaded, problem::show);
  private final RuleForm rule;

  /** {@code suggested} is such as {@code tcp.port==9000}. Empty if the user cancels. */
  static Optional<DecodingChoice> ask(DecodingChoice current, Optional<String> suggested) {
    DecodeAsDialog dialog = new DecodeAsDialog(suggested.orElse("tcp.port=="));
    dialog.choose(current);
    JComponent form = dialog.form();
    try {
      while (JOptionPane.showConfirmDialog(
              Widgets.mainWindow(),
              form,
              "Decode As",
              JOptionPane.OK_CANCEL_OPTION,
              JOptionPane.PLAIN_MESSAGE)
          == JOptionPane.OK_OPTION) {
        // A rule that was chosen but not yet added is surely meant.
        if (dialog.rule.rule().isEmpty() || dialog.addRule()) {
          return Optional.of(dialog.watch.choice());
        }
      }
      return Optional.empty();
    } finally {
      dialog.watch.close();
    }
  }

  private DecodeAsDialog(String suggested) {
    rule = new RuleForm(suggested);
    files.setName("decodeAs.files");
    rules.setName("decodeAs.rules");
  }

  private JComponent form() {
    JButton addFile =
        button(
            "Add Definition…",
            () ->
                choose(
                    watch
                        .choice()
                        .plusSchemas(
                            FileDialogs.chooseFiles(
                                "Add Definition", "Kaitai Struct and protobuf", Schema.ENDINGS))));
    addFile.setName("decodeAs.addFile");
    JButton addFolder =
        button(
            "Add Import Folder…",
            () ->
                choose(
                    watch.choice().plusImportPath(FileDialogs.chooseFolders("Add Import Folder"))));
    JPanel room = new JPanel(new BorderLayout());
    room.setPreferredSize(new Dimension(0, PROBLEM_HEIGHT));
    room.add(problem, BorderLayout.NORTH);

    Box form = Box.createVerticalBox();
    for (JComponent part :
        List.of(
            Widgets.label(
                "Your own definitions: .ksy, .proto or a descriptor set. Saving one decodes again."),
            listing(files, 3),
            Widgets.row(
                6,
                addFile,
                addFolder,
                removing(files, chosen -> choose(watch.choice().minus(chosen)))),
            (JComponent) Box.createVerticalStrut(8),
            Widgets.label("What is spoken on which port:"),
            rule.row(button("Add", this::addRule)),
            rule.prefixRow(),
            listing(rules, 4),
            Widgets.row(0, removing(rules, chosen -> changeRules(all -> all.removeAll(chosen)))),
            room)) {
      // A row would centre itself in any room to spare.
      JPanel line = new JPanel(new BorderLayout());
      line.add(
          part,
          part.getLayout() instanceof GridBagLayout ? BorderLayout.WEST : BorderLayout.CENTER);
      form.add(line);
      form.add(Box.createVerticalStrut(6));
    }
    return form;
  }

  private static JButton button(String text, Runnable action) {
    JButton button = new JButton(text);
    button.addActionListener(event -> action.run());
    return button;
  }

  private static JComponent listing(JList<?> list, int rows) {
    list.setCellRenderer(Widgets.plain(new DefaultListCellRenderer()));
    list.setVisibleRowCount(rows);
    JScrollPane pane = new JScrollPane(list);
    pane.setPreferredSize(new Dimension(0, pane.getPreferredSize().height));
    return pane;
  }

  private static <T> JButton removing(JList<T> list, Consumer<List<T>> remove) {
    JButton button = button("Remove", () -> remove.accept(list.getSelectedValuesList()));
    button.setEnabled(false);
    list.addListSelectionListener(event -> button.setEnabled(!list.isSelectionEmpty()));
    return button;
  }

  private void choose(DecodingChoice choice) {
    files.setListData(
        Stream.concat(choice.schemas().stream(), choice.importPath().stream())
            .toArray(Path[]::new));
    rules.setListData(choice.rules().toArray(String[]::new));
    watch.choose(choice);
  }

  private void changeRules(Consumer<List<String>> edit) {
    List<String> all = new ArrayList<>(watch.choice().rules());
    edit.accept(all);
    choose(watch.choice().withRules(List.copyOf(all)));
  }

  private void showLoaded() {
    LoadedDecoding loaded = watch.loaded();
    Definitions definitions = loaded.fields().definitions();
    rule.offer(definitions.names());
    if (rule.rule().isEmpty() && !definitions.areUsedBy(loaded.choice().rules())) {
      definitions.example().ifPresent(rule::choose);
    }
    problem.show(loaded.problems());
  }

  private boolean addRule() {
    Optional<String> added = rule.rule();
    Optional<String> refusal =
        added.isEmpty()
            ? Optional.of("Choose a protocol.")
            : RuleForm.refusal(watch.loaded().decoding(), added.get());
    refusal.ifPresent(problem::show);
    if (refusal.isEmpty()) {
      changeRules(
          all -> {
            all.removeIf(earlier -> earlier.startsWith(rule.ports()));
            added.ifPresent(all::add);
          });
      rule.clear();
    }
    return refusal.isEmpty();
  }
}
