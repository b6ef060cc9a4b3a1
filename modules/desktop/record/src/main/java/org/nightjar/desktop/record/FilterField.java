package org.nightjar.desktop.record;

import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;
import javax.swing.JTextField;
import javax.swing.Timer;
import org.nightjar.desktop.widgets.Background;
import org.nightjar.desktop.widgets.Widgets;

/** A field for a capture filter, which is checked whenever typing pauses. */
final class FilterField {
  private static final int PAUSE_MILLIS = 500;

  private final JTextField field;
  private final Consumer<String> onVerdict;
  private final Background<Optional<String>> checking;
  private final Timer pause;

  /** {@code onVerdict} gets what is wrong, or an empty text. */
  FilterField(String name, Supplier<List<String>> interfaces, Consumer<String> onVerdict) {
    this.onVerdict = onVerdict;
    field = Fields.text(name, "BPF filter, such as tcp port 8080");
    checking = new Background<>(mistake -> show(mistake.orElse("")), this::show);
    pause = new Timer(PAUSE_MILLIS, event -> check(interfaces.get()));
    pause.setRepeats(false);
    Widgets.onEdit(field, this::checkAgain);
  }

  JTextField field() {
    return field;
  }

  void checkAgain() {
    checking.cancel();
    show("");
    pause.restart();
  }

  List<String> options() {
    return text().isEmpty() ? List.of() : List.of("--filter=" + text());
  }

  private String text() {
    return field.getText().strip();
  }

  private void check(List<String> interfaces) {
    String filter = text();
    if (!filter.isEmpty()) {
      checking.replace(cancellation -> Choices.mistakeIn(filter, interfaces));
    }
  }

  private void show(String mistake) {
    field.putClientProperty("JComponent.outline", mistake.isEmpty() ? null : "error");
    field.repaint();
    onVerdict.accept(mistake);
  }
}
