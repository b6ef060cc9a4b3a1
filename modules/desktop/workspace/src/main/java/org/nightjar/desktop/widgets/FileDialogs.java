package org.nightjar.desktop.widgets;

import java.awt.Dimension;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.prefs.Preferences;
import java.util.regex.Pattern;
import javax.swing.JComponent;
import javax.swing.JFileChooser;
import javax.swing.JLabel;
import javax.swing.JOptionPane;
import javax.swing.filechooser.FileNameExtensionFilter;
import javax.swing.filechooser.FileView;
import org.jspecify.annotations.Nullable;
import org.nightjar.engine.workspace.Workspace;
import org.openide.util.NbPreferences;

/** Asks for files, starting in the folder that was last used. */
public final class FileDialogs {
  private static final String FOLDER = "folder";
  private static final Pattern OTHER_FORMATS =
      Pattern.compile("(?i).*\\.(svg|pdf|jpe?g|png|csv|json|parquet|xlsx?|txt)");

  private FileDialogs() {}

  /** Files and recording folders; none if the user cancels. */
  public static List<Path> chooseInputs(String title) {
    JFileChooser chooser = chooser(title);
    chooser.setFileSelectionMode(JFileChooser.FILES_AND_DIRECTORIES);
    chooser.setMultiSelectionEnabled(true);
    chooser.setFileView(
        new FileView() {
          // A recording opens on a double click, like a file.
          @Override
          public Boolean isTraversable(File file) {
            return file.isDirectory() && !Workspace.isRecording(file.toPath());
          }
        });
    return chosenIn(chooser);
  }

  /** Files to read, of which those with one of the endings show; none if the user cancels. */
  public static List<Path> chooseFiles(String title, String kind, List<String> endings) {
    JFileChooser chooser = chooser(title);
    chooser.setMultiSelectionEnabled(true);
    chooser.setFileFilter(new FileNameExtensionFilter(kind, endings.toArray(String[]::new)));
    return chosenIn(chooser);
  }

  /** None if the user cancels. */
  public static List<Path> chooseFolders(String title) {
    JFileChooser chooser = chooser(title);
    chooser.setFileSelectionMode(JFileChooser.DIRECTORIES_ONLY);
    chooser.setMultiSelectionEnabled(true);
    return chosenIn(chooser);
  }

  private static List<Path> chosenIn(JFileChooser chooser) {
    if (chooser.showOpenDialog(Widgets.mainWindow()) != JFileChooser.APPROVE_OPTION) {
      return List.of();
    }
    remember(chooser);
    return Arrays.stream(chooser.getSelectedFiles()).map(File::toPath).toList();
  }

  /** A file to write, with one of the endings, such as "png"; the first is the usual one. */
  public static Optional<Path> chooseOutput(String title, String suggestedName, String... endings) {
    return chooseOutput(title, suggestedName, (JComponent) null, endings);
  }

  /** With {@code options} beside the files. */
  public static Optional<Path> chooseOutput(
      String title, String suggestedName, @Nullable JComponent options, String... endings) {
    JFileChooser chooser = chooser(title);
    chooser.setAccessory(options);
    chooser.setAcceptAllFileFilterUsed(false);
    for (String ending : endings) {
      chooser.addChoosableFileFilter(
          new FileNameExtensionFilter(
              ending.toUpperCase(Locale.ROOT) + " (*." + ending + ")", ending));
    }
    chooser.setSelectedFile(new File(suggestedName));
    while (chooser.showSaveDialog(Widgets.mainWindow()) == JFileChooser.APPROVE_OPTION) {
      String name = chooser.getSelectedFile().getPath();
      boolean ended =
          Arrays.stream(endings)
              .anyMatch(ending -> name.toLowerCase(Locale.ROOT).endsWith("." + ending));
      Path file =
          Path.of(
              ended
                  ? name
                  : name
                      + "."
                      + ((FileNameExtensionFilter) chooser.getFileFilter()).getExtensions()[0]);
      if (!ended && OTHER_FORMATS.matcher(name).matches()) {
        Messages.show(title, "This can be written only as ." + String.join(" or .", endings) + ".");
      } else if (!Files.exists(file) || mayReplace(file)) {
        remember(chooser);
        return Optional.of(file);
      }
    }
    return Optional.empty();
  }

  private static boolean mayReplace(Path file) {
    JLabel question = Widgets.label(file.getFileName() + " exists. Replace it?");
    return JOptionPane.showConfirmDialog(
            Widgets.mainWindow(), question, "Replace File", JOptionPane.YES_NO_OPTION)
        == JOptionPane.YES_OPTION;
  }

  private static JFileChooser chooser(String title) {
    JFileChooser chooser =
        new JFileChooser(preferences().get(FOLDER, System.getProperty("user.dir")));
    chooser.setDialogTitle(title);
    chooser.setPreferredSize(new Dimension(720, 460));
    return chooser;
  }

  private static void remember(JFileChooser chooser) {
    preferences().put(FOLDER, chooser.getCurrentDirectory().getPath());
  }

  private static Preferences preferences() {
    return NbPreferences.forModule(FileDialogs.class);
  }
}
