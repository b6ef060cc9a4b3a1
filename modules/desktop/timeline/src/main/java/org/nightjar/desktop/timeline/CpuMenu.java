package org.nightjar.desktop.timeline;

import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.LongStream;
import javax.swing.BorderFactory;
import javax.swing.JCheckBoxMenuItem;
import javax.swing.JLabel;
import javax.swing.JPopupMenu;
import javax.swing.JRadioButtonMenuItem;
import javax.swing.JSlider;
import org.nightjar.charts.CpuView;
import org.nightjar.charts.CpuView.Grouping;
import org.nightjar.charts.CpuView.Style;
import org.nightjar.desktop.api.WorkspaceModel;
import org.nightjar.desktop.widgets.Widgets;
import org.nightjar.engine.threads.Counter;
import org.nightjar.engine.time.Durations;
import org.nightjar.engine.time.Nanos;
import org.nightjar.engine.time.TimeRange;

/** The choices of the CPU panel. */
final class CpuMenu {
  private static final List<Long> WINDOWS =
      LongStream.of(1, 2, 3, 5, 10, 15, 30, 60, 120, 300, 600, 1800, 3600)
          .map(seconds -> seconds * Nanos.SECOND)
          .boxed()
          .toList();

  private CpuMenu() {}

  static JPopupMenu fill(JPopupMenu menu, WorkspaceModel model) {
    TimelineState state = TimelineState.of(model);
    menu.add(choice("Threads", state, view -> view.with(Grouping.THREADS)));
    menu.add(choice("Pools", state, view -> view.with(Grouping.POOLS)));
    menu.addSeparator();
    menu.add(choice("Lines", state, view -> view.with(Style.LINES)));
    menu.add(choice("Stack", state, view -> view.with(Style.STACK)));
    menu.add(choice("Heat Map", state, view -> view.with(Style.HEAT)));
    menu.addSeparator();
    List<Counter> counted = model.data().threads().counters();
    for (Counter counter : Counter.values()) {
      JRadioButtonMenuItem item = choice(titleOf(counter), state, view -> view.with(counter));
      item.setEnabled(counted.contains(counter));
      menu.add(item);
    }
    if (state.layout().cpu().style() != Style.HEAT) {
      menu.addSeparator();
      addWindow(menu, model);
    }
    return menu;
  }

  private static String titleOf(Counter counter) {
    return switch (counter) {
      case CPU -> "Total CPU";
      case USER -> "User Time";
      case KERNEL -> "Kernel Time";
      case WAIT -> "Waiting for a Core";
      case SWITCHES -> "Context Switches";
      case CYCLES -> "CPU Cycles";
    };
  }

  private static JRadioButtonMenuItem choice(
      String text, TimelineState state, UnaryOperator<CpuView> change) {
    CpuView now = state.layout().cpu();
    JRadioButtonMenuItem item = new JRadioButtonMenuItem(text, change.apply(now).equals(now));
    item.addActionListener(event -> state.changeCpu(change));
    return item;
  }

  private static void addWindow(JPopupMenu menu, WorkspaceModel model) {
    TimelineState state = TimelineState.of(model);
    JLabel label = Widgets.label(words(model));
    label.setBorder(BorderFactory.createEmptyBorder(2, 12, 0, 12));
    JCheckBoxMenuItem fitted =
        new JCheckBoxMenuItem(
            "Shorter When Zoomed In", state.layout().cpu().window() == CpuView.FITTED);
    fitted.addActionListener(
        event ->
            state.changeCpu(
                view -> view.withWindow(fitted.isSelected() ? CpuView.FITTED : window(model))));
    JSlider slider = new JSlider(0, WINDOWS.size() - 1, placeOf(window(model)));
    slider.setName("window");
    slider.setOpaque(false);
    slider.setAlignmentX(0);
    slider.setBorder(BorderFactory.createEmptyBorder(0, 6, 2, 6));
    slider.setToolTipText("Also [ and ]. Zoomed far out, it is at least as wide as a pixel.");
    slider.addChangeListener(
        event -> {
          state.changeCpu(view -> view.withWindow(WINDOWS.get(slider.getValue())));
          label.setText(words(model));
          fitted.setSelected(false);
        });
    menu.add(label);
    menu.add(slider);
    menu.add(fitted);
  }

  private static long window(WorkspaceModel model) {
    return TimelineState.of(model)
        .layout()
        .cpu()
        .windowFor(model.visibleRange().orElse(new TimeRange(0, 0)));
  }

  private static String words(WorkspaceModel model) {
    return "Average over " + Durations.format(window(model));
  }

  /** Lengthens the average by so many steps. */
  static void stepWindow(WorkspaceModel model, int steps) {
    int place = Math.max(0, Math.min(placeOf(window(model)) + steps, WINDOWS.size() - 1));
    TimelineState.of(model).changeCpu(view -> view.withWindow(WINDOWS.get(place)));
  }

  private static int placeOf(long window) {
    long shorter = WINDOWS.stream().filter(each -> each < window).count();
    return (int) Math.min(shorter, WINDOWS.size() - 1);
  }
}
