package org.nightjar.desktop.logs;

import java.awt.BorderLayout;
import java.awt.Dimension;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import javax.swing.BorderFactory;
import javax.swing.JButton;
import javax.swing.JComboBox;
import javax.swing.JLabel;
import javax.swing.JPanel;
import javax.swing.JToggleButton;
import org.nightjar.desktop.api.WorkspaceModel;
import org.nightjar.desktop.grid.TableHost;
import org.nightjar.desktop.widgets.Widgets;
import org.nightjar.engine.export.PlainText;
import org.nightjar.engine.logs.Level;

/** The controls above the records: search, level, rules, stepping and following. */
final class LogBar extends JPanel {
  private static final long serialVersionUID = 1;
  private static final List<Level> LEVELS =
      List.of(Level.NONE, Level.DEBUG, Level.INFO, Level.WARN, Level.ERROR);

  private final transient TableHost host;
  private final transient LogView view;
  private final transient Stepper stepper;
  private final SearchBox search;
  private final JLabel problem = Widgets.problem(Widgets.label(""));
  private final JComboBox<String> level =
      new JComboBox<>(
          new String[] {
            "All levels",
            "Debug and worse",
            "Info and worse",
            "Warnings and worse",
            "Errors and worse"
          });
  private final JToggleButton context;
  private final JToggleButton follow;

  LogBar(TableHost host, LogView view, NumberCharts numbers, LogColumns columns) {
    super(new BorderLayout(8, 0));
    this.host = host;
    this.view = view;
    stepper = new Stepper(host, view);
    search = new SearchBox(view::setText, this::showProblem);
    context =
        toggle(
            "In Context",
            "context",
            "Show the matches among the other records (Enter on a record)",
            this::showContext);
    follow =
        toggle("Follow", "follow", "Keep reading as the files grow (Ctrl+T)", this::setFollowing);
    problem.setName("searchProblem");
    problem.setBorder(BorderFactory.createEmptyBorder(4, 4, 0, 0));
    problem.setVisible(false);
    level.setName("level");
    level.addActionListener(event -> chooseLevel(LEVELS.get(level.getSelectedIndex())));
    search.setPreferredSize(new Dimension(160, search.getPreferredSize().height));

    JButton chooseColumns =
        Widgets.menuButton("Columns", "Choose the fields to show", columns::fill);
    chooseColumns.setName("columns");

    add(search, BorderLayout.CENTER);
    add(
        Widgets.row(
            4,
            Widgets.row(
                0,
                button(
                    "↑",
                    "previousMatch",
                    "Previous match (Shift+F3)",
                    () -> stepper.toMatch(false)),
                button("↓", "nextMatch", "Next match (F3)", () -> stepper.toMatch(true))),
            context,
            level,
            button(
                "Filter…",
                "addRule",
                "Keep or hide records by a field",
                () -> RuleDialog.ask(view)),
            button(
                "Chart…",
                "addNumber",
                "Draw a number in the records on the timeline",
                numbers::ask),
            Widgets.row(
                0,
                Widgets.faintLabel("  Error "),
                button(
                    "↑",
                    "previousError",
                    "Previous error (Shift+F2)",
                    () -> stepper.toError(false)),
                button("↓", "nextError", "Next error (F2)", () -> stepper.toError(true))),
            chooseColumns,
            follow),
        BorderLayout.EAST);
    JPanel below = new JPanel(new BorderLayout());
    below.add(problem, BorderLayout.NORTH);
    below.add(new Chips(view, numbers), BorderLayout.CENTER);
    add(below, BorderLayout.SOUTH);
    setBorder(BorderFactory.createEmptyBorder(4, 8, 4, 4));
    bindKeys();
    view.onChange(this::update);
    host.model().on(WorkspaceModel.Change.DATA, this::update);
    update();
  }

  private static JButton button(String text, String name, String tip, Runnable action) {
    JButton button = Widgets.flatButton(text, tip, action);
    button.setName(name);
    button.getAccessibleContext().setAccessibleName(tip);
    return button;
  }

  private static JToggleButton toggle(
      String text, String name, String tip, Consumer<Boolean> action) {
    JToggleButton button = new JToggleButton(text);
    button.setName(name);
    button.setToolTipText(tip);
    button.putClientProperty("JButton.buttonType", "toolBarButton");
    button.setRequestFocusEnabled(false);
    button.addActionListener(event -> action.accept(button.isSelected()));
    return button;
  }

  private void bindKeys() {
    host.bind(
        "ctrl F",
        () -> {
          search.requestFocusInWindow();
          search.selectAll();
        });
    host.bind("F3", () -> stepper.toMatch(true));
    host.bind("shift F3", () -> stepper.toMatch(false));
    host.bind("F2", () -> stepper.toError(true));
    host.bind("shift F2", () -> stepper.toError(false));
    host.bind("ctrl T", follow::doClick);
    Widgets.bind(search, "ENTER", () -> enter(true));
    Widgets.bind(search, "shift ENTER", () -> enter(false));
    Widgets.bind(search, "DOWN", host::toFront);
    Widgets.bind(
        search,
        "ESCAPE",
        () -> {
          clearSearch();
          host.toFront();
        });
  }

  private void enter(boolean forward) {
    if (!search.searchNow() || view.isInContext()) {
      stepper.toMatch(forward);
    }
  }

  private void chooseLevel(Level least) {
    if (least != view.leastLevel()) {
      view.setLeastLevel(least);
    }
  }

  /** The current record stays current, even if the user never chose it. */
  private void showContext(boolean wanted) {
    Optional<Long> current = host.place().map(place -> place.view().id(place.row()));
    view.setInContext(wanted);
    current.ifPresent(id -> host.goToId(id, () -> {}));
  }

  private void setFollowing(boolean wanted) {
    host.model().follow(wanted);
    if (wanted) {
      host.scrollToEnd();
    }
  }

  private void showProblem(String sentence) {
    problem.setText(PlainText.escape(sentence));
    problem.setVisible(!sentence.isEmpty());
  }

  private void update() {
    search.show(view.text().orElse(null));
    level.setSelectedIndex(Math.max(0, LEVELS.indexOf(view.leastLevel())));
    context.setEnabled(view.seeks());
    context.setSelected(view.isInContext());
    follow.setSelected(host.model().isFollowing());
    follow.setVisible(host.model().data().recordings().isEmpty());
  }

  void clearSearch() {
    search.setText("");
    search.searchNow();
  }

  void viewShown() {
    stepper.resume();
  }

  void close() {
    search.stop();
    stepper.cancel();
  }
}
