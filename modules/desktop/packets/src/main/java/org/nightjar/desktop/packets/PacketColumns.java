package org.nightjar.desktop.packets;

import java.awt.Dimension;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.prefs.Preferences;
import java.util.stream.Stream;
import javax.swing.JMenuItem;
import javax.swing.JOptionPane;
import javax.swing.JPopupMenu;
import javax.swing.JRadioButtonMenuItem;
import org.nightjar.desktop.widgets.Messages;
import org.nightjar.desktop.widgets.SearchableList;
import org.nightjar.desktop.widgets.Widgets;
import org.nightjar.engine.UsageException;
import org.nightjar.engine.packets.LoadedDecoding;
import org.nightjar.engine.packets.PacketFields;
import org.nightjar.engine.packets.PacketTable;
import org.nightjar.engine.table.Column;
import org.openide.util.NbPreferences;

/** The columns of the packet list. The latest choice is remembered for new workspaces. */
final class PacketColumns {
  private static final String KEY = "columns";
  private static final String INFO = "_ws.col.Info";
  private static final int MOST = 64;
  private static final List<Column> TIMES =
      List.of(
          PacketTable.TIME,
          Column.of("frame.time_relative", "Since first", Column.Type.SECONDS, 14),
          Column.of("frame.time_delta", "Since previous", Column.Type.SECONDS, 12),
          PacketTable.SINCE_SHOWN,
          Column.of("frame.time_epoch", "Epoch time", Column.Type.SECONDS, 20));

  private static final List<Column> USUAL =
      PacketTable.SUMMARY.stream()
          .flatMap(
              each ->
                  each.name().equals(INFO)
                      ? Stream.of(PacketTable.REPLY_TIME, each)
                      : Stream.of(each))
          .toList();

  private final Runnable onChange;
  private LoadedDecoding loaded = LoadedDecoding.PLAIN;

  /** Also those of fields that are lacking now, which a definition may bring back. */
  private List<String> wanted;

  private List<Column> shown;

  PacketColumns(Runnable onChange) {
    this.onChange = onChange;
    wanted = List.of(preferences().get(KEY, "").split(" "));
    shown = resolved();
  }

  /** Takes the fields, and their types, from another decoding. */
  void decodeWith(LoadedDecoding latest) {
    loaded = latest;
    shown = resolved();
  }

  private List<Column> resolved() {
    List<Column> found = wanted.stream().flatMap(name -> column(name).stream()).toList();
    return found.isEmpty() ? USUAL : found;
  }

  private Optional<Column> column(String name) {
    return Stream.concat(USUAL.stream(), TIMES.stream())
        .filter(column -> column.name().equals(name))
        .findFirst()
        .or(() -> field(name).map(PacketColumns::sized));
  }

  private Optional<Column> field(String name) {
    try {
      return Optional.of(name)
          .filter(loaded.fields()::mayHave)
          .map(known -> PacketFields.named(known, loaded.decoding()));
    } catch (UsageException e) {
      return Optional.empty();
    }
  }

  boolean isNumber(String name) {
    return field(name).filter(column -> column.type().isNumber()).isPresent();
  }

  private static Column sized(Column field) {
    int width =
        switch (field.type()) {
          case TEXT -> 22;
          case PACKET_TIME -> PacketTable.TIME.width();
          case SECONDS -> 12;
          default -> 8;
        };
    return new Column(field.name(), field.name(), field.type(), field.digits(), width);
  }

  List<Column> shown() {
    return shown;
  }

  boolean has(String field) {
    return placeOf(field) >= 0;
  }

  private int placeOf(String field) {
    return shown.stream().map(Column::name).toList().indexOf(field);
  }

  /** It goes before Info, which takes whatever width is left. */
  void add(String field) {
    addAll(List.of(field));
  }

  private void addAll(List<String> fields) {
    List<Column> fresh =
        fields.stream().filter(name -> !has(name)).flatMap(name -> column(name).stream()).toList();
    if (shown.size() + fresh.size() > MOST) {
      Messages.show(
          "Add Column",
          "The list takes at most " + MOST + " columns; right-click a heading to remove one.");
    } else if (!fresh.isEmpty()) {
      int place = has(INFO) ? placeOf(INFO) : shown.size();
      change(columns -> columns.addAll(place, fresh));
    }
  }

  void askForField() {
    SearchableList<PacketFields.Description> fields =
        new SearchableList<>("fieldList", "Search by name or meaning");
    fields.offer(
        loaded.fields().all(), PacketFields.Description::name, PacketFields.Description::meaning);
    fields.setPreferredSize(new Dimension(520, 320));
    int answer =
        JOptionPane.showConfirmDialog(
            Widgets.mainWindow(),
            fields,
            "Add Column",
            JOptionPane.OK_CANCEL_OPTION,
            JOptionPane.PLAIN_MESSAGE);
    if (answer == JOptionPane.OK_OPTION) {
      addAll(fields.chosen().stream().map(PacketFields.Description::name).toList());
    }
  }

  void fillMenu(JPopupMenu menu, Column column) {
    int place = placeOf(column.name());
    if (place < 0) {
      return;
    }
    if (TIMES.contains(column)) {
      for (Column time : TIMES) {
        JMenuItem item = menu.add(new JRadioButtonMenuItem(time.label(), time.equals(column)));
        item.setEnabled(time.equals(column) || !has(time.name()));
        item.addActionListener(event -> change(columns -> columns.set(place, time)));
      }
      menu.addSeparator();
    }
    menu.add(Widgets.menuItem("Add Column…", this::askForField));
    menu.add(Widgets.menuItem("Move Left", () -> swap(place, place - 1))).setEnabled(place > 0);
    menu.add(Widgets.menuItem("Move Right", () -> swap(place, place + 1)))
        .setEnabled(place + 1 < shown.size());
    menu.add(Widgets.menuItem("Remove Column", () -> change(columns -> columns.remove(place))))
        .setEnabled(shown.size() > 1);
    menu.addSeparator();
    menu.add(Widgets.menuItem("Reset Columns", () -> show(USUAL))).setEnabled(!shown.equals(USUAL));
  }

  private void swap(int one, int other) {
    change(columns -> Collections.swap(columns, one, other));
  }

  private void change(Consumer<List<Column>> edit) {
    List<Column> columns = new ArrayList<>(shown);
    edit.accept(columns);
    show(columns);
  }

  private void show(List<Column> columns) {
    shown = List.copyOf(columns);
    wanted = shown.stream().map(Column::name).toList();
    preferences().put(KEY, String.join(" ", wanted));
    onChange.run();
  }

  private static Preferences preferences() {
    return NbPreferences.forModule(PacketColumns.class);
  }
}
