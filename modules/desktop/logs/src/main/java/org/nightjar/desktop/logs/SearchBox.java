package org.nightjar.desktop.logs;

import java.util.Objects;
import java.util.function.Consumer;
import javax.swing.JTextField;
import javax.swing.JToggleButton;
import javax.swing.JToolBar;
import javax.swing.Timer;
import org.jspecify.annotations.Nullable;
import org.nightjar.desktop.widgets.Widgets;
import org.nightjar.engine.UsageException;
import org.nightjar.engine.search.Regex;

/** Where the user types a search, which starts as soon as the typing pauses. */
final class SearchBox extends JTextField {
  private static final long serialVersionUID = 1;
  private static final int PAUSE_MILLIS = 200;

  private final transient Consumer<@Nullable Regex> onSearch;
  private final transient Consumer<String> onProblem;
  private final Timer pause = new Timer(PAUSE_MILLIS, event -> search());
  private final JToggleButton matchCase = option("Aa", "matchCase", "Match upper and lower case");
  private final JToggleButton regex = option(".*", "regex", "Regular expression, in RE2's syntax");

  private transient @Nullable Regex searched;

  /** {@code onProblem} gets what is wrong with the text, or nothing once it is right. */
  SearchBox(Consumer<@Nullable Regex> onSearch, Consumer<String> onProblem) {
    this.onSearch = onSearch;
    this.onProblem = onProblem;
    setName("search");
    putClientProperty("JTextField.placeholderText", "Search (Ctrl+F)");
    putClientProperty("JTextField.showClearButton", true);
    JToolBar options = new JToolBar();
    options.add(matchCase);
    options.add(regex);
    putClientProperty("JTextField.trailingComponent", options);
    pause.setRepeats(false);
    Widgets.onEdit(this, pause::restart);
  }

  private JToggleButton option(String text, String name, String tip) {
    JToggleButton button = new JToggleButton(text);
    button.setName(name);
    button.setToolTipText(tip);
    button.setRequestFocusEnabled(false);
    button.addActionListener(event -> search());
    return button;
  }

  /** Starts a search that was waiting for the pause, and tells whether there was one. */
  boolean searchNow() {
    boolean waiting = pause.isRunning();
    if (waiting) {
      search();
    }
    return waiting;
  }

  /** Shows a search that came from elsewhere. What is being typed stays unless that is new. */
  void show(@Nullable Regex search) {
    if (Objects.equals(search, searched)) {
      return;
    }
    searched = search;
    setText(search == null ? "" : search.text());
    pause.stop();
    if (search != null) {
      regex.setSelected(!search.isLiteral());
      matchCase.setSelected(!search.ignoresCase());
    }
  }

  void stop() {
    pause.stop();
  }

  private void search() {
    pause.stop();
    String problem = "";
    try {
      searched =
          getText().isEmpty()
              ? null
              : new Regex(getText(), !regex.isSelected(), !matchCase.isSelected());
      onSearch.accept(searched);
    } catch (UsageException e) {
      problem = String.valueOf(e.getMessage());
    }
    putClientProperty("JComponent.outline", problem.isEmpty() ? null : "error");
    onProblem.accept(problem);
  }
}
