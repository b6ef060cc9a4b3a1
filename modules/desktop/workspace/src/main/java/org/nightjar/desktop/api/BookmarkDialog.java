package org.nightjar.desktop.api;

import javax.swing.JButton;
import javax.swing.JTextField;
import org.nightjar.desktop.widgets.Dialogs;
import org.nightjar.desktop.widgets.Widgets;
import org.nightjar.engine.saved.Bookmark;
import org.nightjar.engine.time.TimeRange;
import org.nightjar.engine.time.TimeText;

/** Asks for the note of a bookmark. */
public final class BookmarkDialog {
  private BookmarkDialog() {}

  /** Adds a bookmark, or edits the one that has this range. An empty range marks a moment. */
  public static void ask(WorkspaceModel model, TimeRange when) {
    Bookmarks bookmarks = Bookmarks.of(model);
    JTextField note = new JTextField(44);
    note.setName("note");
    note.putClientProperty("JTextField.placeholderText", "What happened here?");
    bookmarks.all().stream()
        .filter(each -> each.when().equals(when))
        .forEach(each -> note.setText(each.note()));
    note.selectAll();
    String time =
        when.isEmpty()
            ? TimeText.dateTime(when.start(), model.displayZone(), 3)
            : TimeText.range(when, model.displayZone());
    Object[] content = {Widgets.label("A note on " + time + ":"), note};
    if (Dialogs.ask("Bookmark", content, note, new JButton("Save"))) {
      bookmarks.put(new Bookmark(when, note.getText().strip()));
    }
  }
}
