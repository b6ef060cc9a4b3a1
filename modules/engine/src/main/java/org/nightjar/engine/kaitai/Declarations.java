package org.nightjar.engine.kaitai;

import java.io.File;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.nightjar.engine.kaitai.Yaml.Entry;
import org.nightjar.engine.schema.SchemaFiles;

/** The types and enums of a file and of all that it imports. */
final class Declarations {
  /** By number. The first is the file's own. */
  final List<TypeSpec> types = new ArrayList<>();

  final List<EnumSpec> enums = new ArrayList<>();

  /** The outermost type of each file, by its id. */
  final Map<String, TypeSpec> files = new LinkedHashMap<>();

  private final SchemaFiles reader;

  Declarations(Path file, SchemaFiles reader) {
    this.reader = reader;
    List<Path> pending = new ArrayList<>(List.of(file));
    Set<Path> seen = new HashSet<>(Set.of(file.toAbsolutePath().normalize()));
    for (int i = 0; i < pending.size(); i++) {
      for (Yaml name : declareFile(pending.get(i)).spec.get("meta").part("imports").items()) {
        Path imported = locate(name);
        if (seen.add(imported.toAbsolutePath().normalize())) {
          pending.add(imported);
        }
      }
    }
  }

  private TypeSpec declareFile(Path file) {
    Yaml spec = YamlReader.read(file, reader.text(file));
    TypeSpec.checkKeys(spec);
    if (!spec.part("meta").has("id")) {
      throw spec.part("meta").mistake("A definition needs a name: an id under meta.");
    }
    Yaml id = spec.get("meta").get("id");
    TypeSpec type = declare(id.name(), spec, null);
    TypeSpec namesake = files.put(type.name, type);
    if (namesake != null) {
      throw id.mistake(
          "The id " + type.name + " is also that of " + namesake.spec.place.file() + ".");
    }
    return type;
  }

  private TypeSpec declare(String name, Yaml spec, @Nullable TypeSpec outer) {
    TypeSpec type = new TypeSpec(name, types.size(), files.size(), spec, outer);
    types.add(type);
    for (Entry entry : spec.part("enums").entries()) {
      EnumSpec declared = new EnumSpec(entry.key().name(), enums.size() + 1, entry.value());
      enums.add(declared);
      type.enums.put(declared.name, declared);
    }
    for (Entry entry : spec.part("types").entries()) {
      type.types.put(entry.key().name(), declare(entry.key().name(), entry.value(), type));
    }
    return type;
  }

  /**
   * An absolute import names a file in a library such as Kaitai's gallery. Without an import path,
   * the importing file may itself be in that library, or have the file copied beside it.
   */
  private Path locate(Yaml name) {
    String wanted = name.text().replaceFirst("^/+", "") + ".ksy";
    Path beside = name.place.file().resolveSibling("");
    List<Path> folders = new ArrayList<>(reader.importPath());
    if (name.text().startsWith("/")) {
      Pattern.compile(File.pathSeparator)
          .splitAsStream(System.getenv().getOrDefault("KSPATH", ""))
          .filter(folder -> !folder.isEmpty())
          .forEach(folder -> folders.add(Path.of(folder)));
      for (Path up = beside.toAbsolutePath().normalize(); up != null; up = up.getParent()) {
        folders.add(up);
      }
    } else {
      folders.add(0, beside);
    }
    try {
      return reader
          .find(wanted, folders)
          .or(
              () ->
                  reader
                      .find(wanted.substring(wanted.lastIndexOf('/') + 1), List.of(beside))
                      .filter(file -> name.text().startsWith("/")))
          .orElseThrow(
              () ->
                  name.mistake(
                      "Cannot find %s; %s."
                          .formatted(
                              Phrases.quoted(wanted),
                              name.text().endsWith(".ksy")
                                  ? "an import is named without its ending"
                                  : "put it beside this file, or name its folder with --import-path")));
    } catch (InvalidPathException e) {
      throw name.mistake(Phrases.quoted(name.text()) + " cannot be the name of a file.");
    }
  }
}
