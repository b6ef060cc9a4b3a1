package org.nightjar.application;

import static org.assertj.core.api.Assertions.assertThat;

import java.awt.Component;
import java.awt.Container;
import java.awt.Point;
import java.awt.Window;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Predicate;
import java.util.stream.Stream;
import javax.swing.AbstractButton;
import javax.swing.JButton;
import javax.swing.JComponent;
import javax.swing.JLabel;
import javax.swing.JMenu;
import javax.swing.JMenuItem;
import javax.swing.JTable;
import javax.swing.MenuElement;
import javax.swing.MenuSelectionManager;
import javax.swing.SwingUtilities;
import javax.swing.plaf.basic.BasicFileChooserUI;
import javax.swing.text.JTextComponent;
import org.assertj.swing.core.BasicRobot;
import org.assertj.swing.core.MouseButton;
import org.assertj.swing.core.Robot;
import org.assertj.swing.edt.GuiActionRunner;
import org.assertj.swing.finder.JFileChooserFinder;
import org.assertj.swing.finder.WindowFinder;
import org.assertj.swing.fixture.FrameFixture;
import org.assertj.swing.fixture.JFileChooserFixture;

/** The built application, booted in this JVM for a new user. It can boot once per test class. */
final class RunningDesktop {
  static final Path PRODUCT = Path.of(System.getProperty("product"));

  private static final Duration PATIENCE = Duration.ofMinutes(3);

  final Robot robot;
  final FrameFixture window;
  private final Path log;

  RunningDesktop(String... inputs) throws Exception {
    this(Files.createTempDirectory(PRODUCT.getParent(), "user-"), inputs);
  }

  /** For a user who may have a folder "settings" in {@code home}. */
  RunningDesktop(Path home, String... inputs) throws Exception {
    log = home.resolve("settings/var/log/messages.log");
    System.setProperty("netbeans.home", PRODUCT + "/platform");
    System.setProperty("netbeans.dirs", PRODUCT + "/nightjar");
    System.setProperty("nightjar.sample", PRODUCT + "/sample/shop-incident");
    System.setProperty("nightjar.launcher", PRODUCT + "/bin/nightjar");
    List<URL> jars = new ArrayList<>();
    try (DirectoryStream<Path> found =
        Files.newDirectoryStream(PRODUCT.resolve("platform/lib"), "*.jar")) {
      for (Path jar : found) {
        jars.add(jar.toUri().toURL());
      }
    }
    ClassLoader platform =
        new URLClassLoader(jars.toArray(URL[]::new), ClassLoader.getPlatformClassLoader());
    Thread.currentThread().setContextClassLoader(platform);
    Stream<String> options =
        Stream.of(
            "--userdir",
            home + "/settings",
            "--cachedir",
            home + "/cache",
            "--branding",
            "nightjar",
            "--nosplash");
    Object arguments = Stream.concat(options, Stream.of(inputs)).toArray(String[]::new);
    platform
        .loadClass("org.netbeans.Main")
        .getMethod("main", String[].class)
        .invoke(null, arguments);
    robot = BasicRobot.robotWithCurrentAwtHierarchy();
    window = WindowFinder.findFrame("NbMainWindow").withTimeout(PATIENCE.toMillis()).using(robot);
  }

  /** Asks on the event thread until the answer passes. */
  <T> T await(Callable<T> question, Predicate<T> passes) {
    Instant deadline = Instant.now().plus(PATIENCE);
    Object last;
    do {
      try {
        T answer = GuiActionRunner.execute(question);
        if (passes.test(answer)) {
          return answer;
        }
        last = answer;
      } catch (RuntimeException notYet) {
        last = notYet;
      }
      LockSupport.parkNanos(50_000_000);
    } while (Instant.now().isBefore(deadline));
    throw new AssertionError("Gave up waiting; the last answer was " + last);
  }

  /** The component of this name that is on the screen, once there is one. */
  <C extends Component> C find(String name, Class<C> type) {
    return await(() -> showing(name, type).orElseThrow(), found -> true);
  }

  static <C extends Component> Optional<C> showing(String name, Class<C> type) {
    return everything()
        .filter(each -> name.equals(each.getName()) && each.isShowing() && type.isInstance(each))
        .map(type::cast)
        .findFirst();
  }

  private static Stream<Component> everything() {
    return Arrays.stream(Window.getWindows()).flatMap(RunningDesktop::family);
  }

  private static Stream<Component> family(Component parent) {
    Component[] children =
        parent instanceof JMenu menu
            ? menu.getMenuComponents()
            : parent instanceof Container container ? container.getComponents() : new Component[0];
    return Stream.concat(
        Stream.of(parent), Arrays.stream(children).flatMap(RunningDesktop::family));
  }

  /** Waits for the text of a label or text area to match. */
  String awaitText(String name, String regex) {
    return await(
        () -> {
          JComponent shown = showing(name, JComponent.class).orElseThrow();
          return shown instanceof JLabel label
              ? label.getText()
              : ((JTextComponent) shown).getText();
        },
        text -> text.matches("(?s)" + regex));
  }

  String title() {
    return window.target().getTitle();
  }

  void awaitTitle(String title) {
    await(this::title, title::equals);
  }

  /** Waits for a cell of a row on the screen to match. */
  String awaitCell(String table, int row, String column, String regex) {
    return await(
        () -> {
          JTable shown = showing(table, JTable.class).orElseThrow();
          return (String)
              shown.getValueAt(
                  row < 0 ? shown.getRowCount() + row : row,
                  shown.getColumnModel().getColumnIndex(column));
        },
        text -> text.matches(regex));
  }

  void click(String name) {
    robot.click(find(name, AbstractButton.class));
  }

  /** Without a window manager a pointer's click can close a menu, so this one is not used. */
  void menu(String menu, String item) {
    for (String text : List.of(menu, item)) {
      // The platform fills a menu only as it opens.
      JMenuItem entry =
          await(
              () ->
                  everything()
                      .filter(JMenuItem.class::isInstance)
                      .map(JMenuItem.class::cast)
                      .filter(each -> text.equals(each.getText()))
                      .findFirst()
                      .orElseThrow(),
              JMenuItem::isEnabled);
      SwingUtilities.invokeLater(
          () -> {
            MenuSelectionManager.defaultManager().clearSelectedPath();
            entry.doClick();
          });
      robot.waitForIdle();
    }
  }

  /** Chooses from the popup menu that is open, by the texts of its submenus and its item. */
  void pick(String... texts) {
    JMenuItem entry =
        await(
            () -> {
              MenuElement found = MenuSelectionManager.defaultManager().getSelectedPath()[0];
              for (String text : texts) {
                found =
                    family((Component) found)
                        .filter(
                            each -> each instanceof JMenuItem item && text.equals(item.getText()))
                        .map(JMenuItem.class::cast)
                        .findFirst()
                        .orElseThrow();
              }
              return (JMenuItem) found;
            },
            JMenuItem::isEnabled);
    SwingUtilities.invokeLater(
        () -> {
          MenuSelectionManager.defaultManager().clearSelectedPath();
          entry.doClick();
        });
    robot.waitForIdle();
  }

  void drag(Component from, Point start, Component to, Point end) {
    robot.pressMouse(from, start, MouseButton.LEFT_BUTTON);
    for (int step = 1; step <= 6; step++) {
      robot.moveMouse(
          step <= 3 ? from : to,
          (step <= 3 ? start.x + 4 * step : end.x - 6 + step),
          step <= 3 ? start.y : end.y);
      robot.waitForIdle();
    }
    robot.releaseMouseButtons();
  }

  /** Presses a button of a message. */
  void answer(String text) {
    JButton ok =
        await(
            () ->
                everything()
                    .filter(JButton.class::isInstance)
                    .map(JButton.class::cast)
                    .filter(each -> each.isShowing() && text.equals(each.getText()))
                    .findFirst()
                    .orElseThrow(),
            found -> true);
    GuiActionRunner.execute(() -> ok.doClick());
  }

  void choose(Path file) {
    JFileChooserFixture chooser =
        JFileChooserFinder.findFileChooser().withTimeout(PATIENCE.toMillis()).using(robot);
    // The fixture's own way to the name fails where options have fields too.
    GuiActionRunner.execute(
        () -> ((BasicFileChooserUI) chooser.target().getUI()).setFileName(file.toString()));
    JButton approve = chooser.approveButton().target();
    SwingUtilities.invokeLater(approve::doClick);
  }

  void finish() throws IOException {
    robot.cleanUpWithoutDisposingWindows();
    assertThat(Files.readString(log)).doesNotContain("SEVERE", "\tat ");
  }
}
