package org.nightjar.desktop.record;

import java.awt.BorderLayout;
import java.awt.event.MouseAdapter;
import java.awt.event.MouseEvent;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import javax.swing.DefaultListCellRenderer;
import javax.swing.JList;
import javax.swing.JPanel;
import javax.swing.JScrollPane;
import javax.swing.JTextArea;
import javax.swing.ListSelectionModel;
import javax.swing.SwingUtilities;
import org.nightjar.desktop.api.Workspaces;
import org.nightjar.desktop.widgets.Background;
import org.nightjar.desktop.widgets.Widgets;
import org.nightjar.engine.source.ReadOptions;
import org.nightjar.system.capture.InterfaceInfo;

/** This machine's interfaces. A double click on one captures its packets in a new workspace. */
final class InterfacePicker extends JPanel {
  private static final long serialVersionUID = 1;

  private final JList<InterfaceInfo> list = new JList<>();
  private final JTextArea problem = Widgets.paragraph("");
  private final transient FilterField filter =
      new FilterField("captureFilter", this::chosen, problem::setText);
  private final transient Runnable onStart;
  private boolean starting;

  InterfacePicker(Runnable onStart) {
    super(new BorderLayout(0, 6));
    this.onStart = onStart;
    list.setName("interfaces");
    list.setSelectionMode(ListSelectionModel.SINGLE_SELECTION);
    list.setVisibleRowCount(4);
    list.setFixedCellWidth(380);
    DefaultListCellRenderer plain = Widgets.plain(new DefaultListCellRenderer());
    list.setCellRenderer(
        (owner, each, row, selected, focused) ->
            plain.getListCellRendererComponent(owner, labelOf(each), row, selected, false));
    list.addMouseListener(
        new MouseAdapter() {
          @Override
          public void mouseClicked(MouseEvent event) {
            if (event.getClickCount() == 2 && SwingUtilities.isLeftMouseButton(event)) {
              start();
            }
          }
        });
    Widgets.bind(list, "ENTER", this::start);
    filter.field().addActionListener(event -> start());
    problem.setName("captureProblem");
    problem.setRows(3);

    JPanel below = new JPanel(new BorderLayout(0, 6));
    below.add(filter.field(), BorderLayout.NORTH);
    below.add(problem, BorderLayout.CENTER);
    add(Widgets.faintLabel("Double-click an interface to capture its packets"), BorderLayout.NORTH);
    add(new JScrollPane(list), BorderLayout.CENTER);
    add(below, BorderLayout.SOUTH);
    new Background<>(this::offer, problem::setText).request(cancellation -> Choices.capturing());
  }

  private static String labelOf(InterfaceInfo each) {
    String address = Choices.addressOf(each);
    return address.isEmpty() ? each.name() : each.name() + " (" + address + ")";
  }

  private void offer(Choices.Capturing capturing) {
    list.setListData(capturing.interfaces().toArray(InterfaceInfo[]::new));
    list.setSelectedIndex(0);
    filter.field().setEnabled(capturing.obstacle().isEmpty());
    problem.setText(capturing.obstacle().orElse(""));
  }

  private List<String> chosen() {
    return list.getSelectedValuesList().stream().map(InterfaceInfo::name).toList();
  }

  void start() {
    if (chosen().isEmpty() || starting) {
      return;
    }
    String name = chosen().get(0);
    List<String> options = new ArrayList<>(filter.options());
    options.add("--interface=" + name);
    starting = true;
    problem.setText("Starting to capture on " + name + "…");
    new Background<Path>(
            folder -> {
              ended("");
              onStart.run();
              Workspaces.get().open(List.of(folder), ReadOptions.DEFAULT);
            },
            this::ended)
        .request(cancellation -> RecorderProcess.start(RecorderProcess.newFolder(), options));
  }

  private void ended(String sentence) {
    starting = false;
    problem.setText(sentence);
  }
}
