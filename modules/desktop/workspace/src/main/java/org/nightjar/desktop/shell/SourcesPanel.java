package org.nightjar.desktop.shell;

import java.awt.BorderLayout;
import java.awt.Dimension;
import java.awt.Insets;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import javax.swing.BorderFactory;
import javax.swing.Box;
import javax.swing.JButton;
import javax.swing.JLabel;
import javax.swing.JPanel;
import javax.swing.JScrollPane;
import org.nightjar.desktop.api.Widgets;
import org.nightjar.desktop.api.WorkspaceModel;
import org.nightjar.engine.export.PlainText;
import org.nightjar.engine.logs.LogSource;
import org.nightjar.engine.source.Source;
import org.nightjar.engine.time.TimeText;

/** Lists a workspace's sources. Files dropped here join the workspace. */
final class SourcesPanel extends JPanel {
  private static final long serialVersionUID = 1;
  private static final int WIDTH = 170;

  private record Entry(JLabel name, JLabel count, JLabel untimed) {}

  private final transient OpenWorkspace model;
  private final transient Consumer<Inputs> reopen;
  private final transient Map<Source, Entry> entries = new HashMap<>();
  private final Box list = Box.createVerticalBox();

  SourcesPanel(OpenWorkspace model, Consumer<Inputs> reopen) {
    super(new BorderLayout());
    this.model = model;
    this.reopen = reopen;
    setName("sources");
    setPreferredSize(new Dimension(WIDTH, 0));
    setTransferHandler(FileDrop.to(model::add));
    list.setBorder(BorderFactory.createEmptyBorder(8, 14, 8, 6));
    list.add(Widgets.styled(Widgets.label("Sources"), "font: bold"));

    JPanel top =
        new JPanel(new BorderLayout()) {
          @Override
          public Dimension getPreferredSize() {
            // As narrow as the panel, so that long names are cut instead of scrolled to.
            return new Dimension(0, super.getPreferredSize().height);
          }
        };
    top.add(list, BorderLayout.NORTH);
    JScrollPane scroller = Widgets.scrolling(top);
    scroller.getVerticalScrollBar().setUnitIncrement(16);
    add(scroller, BorderLayout.CENTER);
    JLabel hint = Widgets.faintLabel("Drop files here to add");
    hint.setBorder(BorderFactory.createEmptyBorder(6, 14, 10, 6));
    add(hint, BorderLayout.SOUTH);
    model.on(WorkspaceModel.Change.DATA, this::update);
  }

  private void update() {
    List<Source> sources = model.data().sources(Source.class);
    if (!sources.containsAll(entries.keySet())) {
      entries.clear();
      while (list.getComponentCount() > 1) {
        list.remove(1);
      }
      list.repaint();
    }
    for (Source source : sources) {
      Entry entry = entries.computeIfAbsent(source, this::addEntry);
      entry.name.setText(PlainText.escape(source.name()));
      entry.name.setToolTipText(" " + entry.name.getText());
      entry.count.setText(Widgets.count(source.status().rows(), source.rowNoun()));
      long untimed = source instanceof LogSource log ? log.linesWithoutTime() : 0;
      String noun = source.status().extent() == null ? "untimed line" : "follow-on line";
      entry.untimed.setText(untimed == 0 ? "" : Widgets.count(untimed, noun));
    }
  }

  private Entry addEntry(Source source) {
    JLabel name = Widgets.label("");
    JLabel count = Widgets.faintLabel("");
    list.add(Box.createVerticalStrut(10));
    list.add(name);
    list.add(count);
    JLabel untimed = Widgets.faintLabel("");
    untimed.setName("untimed");
    untimed.setToolTipText(
        "A line without a time, as in a stack trace, is part of the record before it");
    list.add(untimed);
    if (source instanceof LogSource log) {
      list.add(
          link(
              "zone",
              TimeText.zone(log.zone()),
              "The zone of this log's times, where they name none",
              () -> chooseZone(log)));
      list.add(
          link(
              "chooseTimeFormat",
              "Time format…",
              "See and change how this log's times are read",
              () -> chooseFormat(log)));
    }
    list.revalidate();
    return new Entry(name, count, untimed);
  }

  private static JButton link(String name, String text, String tip, Runnable action) {
    JButton link = Widgets.flatButton(text, tip, action);
    link.setName(name);
    link.setMargin(new Insets(0, 0, 0, 0));
    return Widgets.styled(link, "foreground: $Component.linkColor; toolbar.spacingInsets: 0,0,0,0");
  }

  private void chooseFormat(LogSource log) {
    if (TimeFormatDialog.ask(model.data(), log)) {
      reopen.accept(model.inputs());
    }
  }

  private void chooseZone(LogSource log) {
    ZoneDialog.ask(log)
        .ifPresent(
            zone ->
                reopen.accept(
                    new Inputs(
                        model.inputs().paths(),
                        model.inputs().options().withZone(log.path(), zone))));
  }
}
