package org.nightjar.desktop.logs;

import java.util.List;
import javax.swing.JComboBox;
import javax.swing.JTextField;
import org.nightjar.desktop.widgets.Widgets;
import org.nightjar.engine.UsageException;
import org.nightjar.engine.query.FieldRule;
import org.nightjar.engine.query.LogFields;
import org.nightjar.engine.query.Rule;
import org.nightjar.engine.search.Regex;

/** Asks for a rule about a field. */
final class RuleDialog {
  private RuleDialog() {}

  static void ask(LogView view) {
    JComboBox<String> field = Form.suggesting("field", LogFields.comparable(view.logs()));
    field.setSelectedItem("text");
    JComboBox<FieldRule.Operator> operator = new JComboBox<>(FieldRule.Operator.values());
    operator.setName("operator");
    operator.setSelectedItem(FieldRule.Operator.MATCHES_NOT);
    JTextField value = new JTextField(20);
    value.setName("value");
    Form.ask(
        "Add Filter",
        Widgets.row(6, Widgets.label("Keep records whose"), field, operator, value),
        value,
        "“Matches” takes a regular expression. A number may have a unit, as in 1.5s or 10MB.",
        () ->
            view.add(
                List.of(
                    rule(
                        Form.typedIn(field),
                        operator.getItemAt(operator.getSelectedIndex()),
                        value.getText()))));
  }

  private static Rule rule(String field, FieldRule.Operator operator, String value) {
    if (field.isEmpty()) {
      throw new UsageException("Choose a field, or type its name.");
    }
    boolean excludes = operator == FieldRule.Operator.MATCHES_NOT;
    return field.equals("text") && (excludes || operator == FieldRule.Operator.MATCHES)
        ? new Rule.Text(Regex.of(value), excludes)
        : new FieldRule(field, operator, value);
  }
}
