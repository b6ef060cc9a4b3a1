package org.nightjar.application;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.methods;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.domain.JavaModifier;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import java.io.IOException;
import java.net.URI;
import java.net.URL;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** The arrows of docs/architecture.md, checked on the jars that ship. */
class ArchitectureTest {
  private static final Map<String, List<String>> MAY_USE =
      Map.of(
          "recording", List.of(),
          "system", List.of(),
          "recorder", List.of("recording", "system"),
          "engine", List.of("recording"),
          "charts", List.of("engine"),
          "report", List.of("engine", "charts"),
          "protodoc", List.of(),
          "cli", List.of("recording", "system", "recorder", "engine", "charts", "report"),
          "desktop", List.of("recording", "system", "engine", "charts", "report"));

  private static JavaClasses product;

  @BeforeAll
  static void readJars() throws IOException {
    List<URL> jars = new ArrayList<>();
    try (Stream<Path> files = Files.walk(RunningDesktop.PRODUCT)) {
      for (Path jar :
          files
              .filter(
                  file ->
                      file.toString()
                          .matches(".*/((lib|protodoc)/nightjar|org-nightjar-desktop)-\\w+\\.jar"))
              .toList()) {
        jars.add(URI.create("jar:" + jar.toUri() + "!/").toURL());
      }
    }
    product = new ClassFileImporter().importUrls(jars);
  }

  private static void forbid(String user, String... packages) {
    noClasses()
        .that()
        .resideInAPackage("org.nightjar." + user + "..")
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage(packages)
        .check(product);
  }

  @Test
  void modulesUseOnlyWhatTheyMay() {
    MAY_USE.forEach(
        (module, allowed) ->
            forbid(
                module,
                MAY_USE.keySet().stream()
                    .filter(other -> !other.equals(module) && !allowed.contains(other))
                    .map(other -> "org.nightjar." + other + "..")
                    .toArray(String[]::new)));
  }

  @Test
  void onlyTheDesktopKnowsOfWindows() {
    MAY_USE.keySet().stream()
        .filter(module -> !module.equals("desktop"))
        .forEach(module -> forbid(module, "javax.swing..", "org.openide..", "org.netbeans.."));
    forbid("engine", "java.awt..", "org.pcap4j..");
  }

  @Test
  void viewsMeetOnlyThroughTheWorkspaceApi() {
    List<String> parts =
        List.of("shell", "timeline", "tables", "threads", "packets", "logs", "findings", "record");
    parts.forEach(
        part ->
            forbid(
                "desktop." + part,
                parts.stream()
                    .filter(other -> !other.equals(part))
                    .map(other -> "org.nightjar.desktop." + other + "..")
                    .toArray(String[]::new)));
  }

  @Test
  void widgetsKnowOfNoWorkspace() {
    forbid("desktop.widgets", "org.nightjar.desktop.api..", "org.nightjar.desktop.shell..");
  }

  @Test
  void onlyTheCoresFaceAndTheSystemLayerCallNativeCode() {
    methods()
        .that()
        .haveModifier(JavaModifier.NATIVE)
        .should()
        .beDeclaredInClassesThat()
        .resideInAnyPackage("org.nightjar.engine.core", "org.nightjar.system..")
        .check(product);
  }
}
