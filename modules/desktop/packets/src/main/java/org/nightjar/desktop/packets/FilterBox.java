package org.nightjar.desktop.packets;

import java.awt.BorderLayout;
import java.awt.Color;
import java.awt.Graphics;
import java.awt.Rectangle;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;
import javax.swing.BorderFactory;
import javax.swing.JButton;
import javax.swing.JLabel;
import javax.swing.JPanel;
import javax.swing.JTextField;
import javax.swing.text.BadLocationException;
import org.nightjar.charts.Theme;
import org.nightjar.desktop.widgets.Background;
import org.nightjar.desktop.widgets.Widgets;
import org.nightjar.engine.export.PlainText;
import org.nightjar.engine.packets.Decoding;
import org.nightjar.engine.packets.DisplayFilters;
import org.nightjar.engine.packets.LoadedDecoding;

/** Where a display filter is typed. It is checked at every key, and applied by Enter. */
final class FilterBox extends JPanel {
  private static final long serialVersionUID = 1;
  private static final Color GOOD = new Color(0x3fae3a);
  private static final Color BAD = new Color(0xe5372f);

  private record Verdict(String text, Optional<DisplayFilters.Fault> fault) {}

  private final JTextField field = new TintedField();
  private final JLabel problem = Widgets.problem(Widgets.label(""));
  private final transient Completions completions;
  private final transient Supplier<LoadedDecoding> loaded;
  private final transient Consumer<String> onApply;
  private final transient Background<Verdict> checking;
  private transient Verdict verdict = new Verdict("", Optional.empty());
  private boolean applyIfGood;

  /** {@code onApply} gets only filters that are good. */
  FilterBox(Supplier<LoadedDecoding> loaded, Consumer<String> onApply) {
    super(new BorderLayout());
    this.loaded = loaded;
    this.completions = new Completions(field, () -> loaded.get().fields());
    this.onApply = onApply;
    this.checking = new Background<>(this::show, problem::setText);
    field.setName("Packets.filter");
    field.putClientProperty(
        "JTextField.placeholderText",
        "Display filter, such as  tcp.port == 443 && reply.time > 0.1   (Ctrl+F)");
    field.putClientProperty("JTextField.showClearButton", true);
    field.putClientProperty("JTextField.clearCallback", (Runnable) () -> apply(""));
    JButton history = Widgets.flatButton("▾", "Recent filters (Down)", completions::offerHistory);
    history.setName("Packets.history");
    field.putClientProperty("JTextField.trailingComponent", history);
    field.addActionListener(event -> check(/* thenApply= */ true));
    Widgets.onEdit(field, () -> check(/* thenApply= */ false));
    problem.setName("Packets.problem");
    problem.setBorder(BorderFactory.createEmptyBorder(3, 6, 0, 0));
    problem.setVisible(false);
    add(field, BorderLayout.NORTH);
    add(problem, BorderLayout.SOUTH);
  }

  void focus() {
    field.requestFocusInWindow();
    field.selectAll();
  }

  /** For a filter that Nightjar made. It takes effect at once if it is good. */
  void apply(String text) {
    field.setText(text);
    checking.cancel();
    applyIfGood = true;
    show(judge(text, loaded.get().decoding()));
  }

  /** Shows a filter that is applied by other means. */
  void restore(String text) {
    field.setText(text);
  }

  void prepare(String text) {
    field.setText(text);
    field.requestFocusInWindow();
  }

  /** For when the fields have changed. */
  void checkAgain() {
    check(applyIfGood);
  }

  private void check(boolean thenApply) {
    String text = field.getText();
    applyIfGood = thenApply;
    Decoding decoding = loaded.get().decoding();
    checking.replace(cancellation -> judge(text, decoding));
  }

  private static Verdict judge(String text, Decoding decoding) {
    return new Verdict(text, DisplayFilters.check(text, decoding));
  }

  private void show(Verdict latest) {
    verdict = latest;
    // While a name is being completed, saying that it is unknown would be nagging.
    boolean told = latest.fault.isPresent() && (applyIfGood || !completions.isOffering());
    problem.setText(told ? PlainText.escape(latest.fault.orElseThrow().message()) : "");
    problem.setVisible(told);
    field.putClientProperty("JComponent.outline", told ? "error" : null);
    field.repaint();
    if (applyIfGood) {
      applyIfGood = false;
      latest.fault.ifPresentOrElse(
          fault -> field.setCaretPosition(Math.min(fault.end(), field.getText().length())),
          () -> {
            FilterHistory.add(latest.text.strip());
            onApply.accept(latest.text.strip());
          });
    }
  }

  /** Green while the filter is good; else red, with a wavy line under the fault. */
  private final class TintedField extends JTextField {
    private static final long serialVersionUID = 1;

    @Override
    protected void paintComponent(Graphics graphics) {
      super.paintComponent(graphics);
      if (getText().isBlank()) {
        return;
      }
      graphics.setColor(Theme.translucent(verdict.fault.isPresent() ? BAD : GOOD, 30));
      graphics.fillRect(1, 1, getWidth() - 2, getHeight() - 2);
      if (verdict.text.equals(getText())) {
        verdict.fault.ifPresent(fault -> underline(graphics, fault));
      }
    }

    private void underline(Graphics graphics, DisplayFilters.Fault fault) {
      try {
        Rectangle start = modelToView2D(fault.start()).getBounds();
        int end = Math.max(start.x + 8, modelToView2D(fault.end()).getBounds().x);
        int y = start.y + start.height;
        graphics.setColor(BAD);
        for (int x = Math.max(0, start.x); x < Math.min(end, getWidth()); x += 4) {
          graphics.drawPolyline(new int[] {x, x + 2, x + 4}, new int[] {y, y - 2, y}, 3);
        }
      } catch (BadLocationException e) {
        throw new IllegalStateException("A fault lies outside its filter.", e);
      }
    }
  }
}
