package org.nightjar.desktop.record;

import java.awt.BorderLayout;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.swing.JButton;
import javax.swing.JCheckBox;
import javax.swing.JComponent;
import javax.swing.JLabel;
import javax.swing.JScrollPane;
import javax.swing.JTextField;
import org.nightjar.desktop.record.CheckTable.Column;
import org.nightjar.desktop.widgets.Background;
import org.nightjar.desktop.widgets.Widgets;
import org.nightjar.system.ProcessInfo;

/** The Record dialog's processes: those that run, and names to wait for. */
final class ProcessChoice {
  /** The pid is empty for a name to wait for. */
  private record Row(String name, String pid, String user, String commandLine) {
    static Row of(ProcessInfo process) {
      return new Row(
          process.invocation().distinctName(),
          Integer.toString(process.pid()),
          process.user(),
          process.invocation().commandLine());
    }

    static Row awaited(String name) {
      return new Row(name, "", "", "Any process of this name, now or when it starts");
    }

    boolean holds(String lowerCaseWords) {
      return String.join(" ", name, pid, user, commandLine)
          .toLowerCase(Locale.ROOT)
          .contains(lowerCaseWords);
    }
  }

  private final JTextField search =
      Fields.text("processes.search", "Search, or type the name of a process that starts later");
  private final JLabel chosen = Widgets.faintLabel("");
  private final CheckTable<Row> table =
      new CheckTable<>(
          "processes",
          List.of(
              new Column<>("Name", 260, Row::name),
              new Column<>("PID", 70, Row::pid),
              new Column<>("CPU", 60, this::cpuOf),
              new Column<>("User", 90, Row::user),
              new Column<>("Command line", 0, Row::commandLine)),
          5,
          this::showChosen);
  private final JCheckBox byName =
      Fields.box(
          "byName",
          "Find again after a restart",
          "Watches every process of the same name, also those that start later");
  private final JCheckBox stacks =
      Fields.box(
          "stacks",
          "Take stacks of hot threads",
          "Pauses a JVM for a moment now and then. Also gives its threads' full names.");
  private final Background<List<Choices.Running>> listing;
  private final Map<Row, Double> running = new LinkedHashMap<>();

  ProcessChoice(Consumer<String> onFailure) {
    listing = new Background<>(this::offer, onFailure);
    stacks.setSelected(true);
    chosen.setName("processes.chosen");
    chosen.setHorizontalAlignment(JLabel.RIGHT);
    Widgets.onEdit(search, this::filter);
    Widgets.bind(search, "DOWN", table::enter);
    refresh();
  }

  JComponent component() {
    JButton refresh = new JButton("Refresh");
    refresh.addActionListener(event -> refresh());
    return Fields.beside(
        Fields.beside(refresh, BorderLayout.EAST, search),
        BorderLayout.NORTH,
        Fields.beside(
            Fields.beside(Widgets.row(12, byName, stacks), BorderLayout.WEST, chosen),
            BorderLayout.SOUTH,
            new JScrollPane(table.table())));
  }

  List<String> options() {
    List<String> options = new ArrayList<>();
    for (Row row : table.ticked()) {
      boolean named = byName.isSelected() || row.pid().isEmpty();
      options.add(named ? "--name=" + row.name() : "--pid=" + row.pid());
    }
    if (!options.isEmpty() && !stacks.isSelected()) {
      options.add("--no-stacks");
    }
    return options;
  }

  private void refresh() {
    listing.request(cancellation -> Choices.processes());
  }

  private String cpuOf(Row row) {
    Double cores = running.get(row);
    return cores == null ? "" : Math.round(100 * cores) + "%";
  }

  private void offer(List<Choices.Running> processes) {
    running.clear();
    processes.forEach(each -> running.put(Row.of(each.process()), each.cores()));
    filter();
  }

  /** With nothing typed, the ticked rows come first, so that each can be found and unticked. */
  private void filter() {
    String typed = search.getText().strip();
    String words = typed.toLowerCase(Locale.ROOT);
    Stream<Row> matches = running.keySet().stream().filter(row -> row.holds(words));
    Stream<Row> rows =
        typed.isEmpty()
            ? Stream.concat(table.ticked().stream(), matches)
            : Stream.concat(
                matches, typed.matches("\\d+") ? Stream.of() : Stream.of(Row.awaited(typed)));
    table.show(rows.distinct().toList());
  }

  private void showChosen() {
    String names = table.ticked().stream().map(Row::name).collect(Collectors.joining(", "));
    chosen.setText(names.isEmpty() ? "" : "Chosen: " + Widgets.shortened(names, 40));
  }
}
