package org.nightjar.engine.kaitai;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.nightjar.engine.kaitai.Yaml.Entry;
import org.nightjar.engine.kaitai.Yaml.Place;
import org.yaml.snakeyaml.LoaderOptions;
import org.yaml.snakeyaml.error.Mark;
import org.yaml.snakeyaml.error.MarkedYAMLException;
import org.yaml.snakeyaml.error.YAMLException;
import org.yaml.snakeyaml.events.AliasEvent;
import org.yaml.snakeyaml.events.Event;
import org.yaml.snakeyaml.events.NodeEvent;
import org.yaml.snakeyaml.events.ScalarEvent;
import org.yaml.snakeyaml.parser.Parser;
import org.yaml.snakeyaml.parser.ParserImpl;
import org.yaml.snakeyaml.reader.ReaderException;
import org.yaml.snakeyaml.reader.StreamReader;

/** Builds a {@link Yaml} from the parser's events, so that no tag can name a class to create. */
final class YamlReader {
  private static final int MOST_CHARACTERS = 2_000_000;
  private static final int MOST_ALIASED_WEIGHT = 1_000_000;
  private static final int DEEPEST = 100;

  private final Path file;
  private final Parser parser;
  private final Map<String, Yaml> anchors = new HashMap<>();
  private long aliasedWeight;

  private YamlReader(Path file, String text) {
    this.file = file;
    this.parser = new ParserImpl(new StreamReader(text), new LoaderOptions());
  }

  static Yaml read(Path file, String text) {
    Place whole = new Place(file, 0, 0);
    if (text.length() > MOST_CHARACTERS) {
      throw whole.mistake("A definition may have at most 2 MB; split it into imports.");
    }
    try {
      return new YamlReader(file, text).document();
    } catch (MarkedYAMLException e) {
      throw placeOf(file, e.getProblemMark()).mistake(explained(e, text));
    } catch (ReaderException e) {
      int at = text.indexOf(e.getCodePoint());
      int line = 1 + (int) text.chars().limit(Math.max(at, 0)).filter(c -> c == '\n').count();
      throw new Place(file, line, 0)
          .mistake("A control character is here, so this is no .ksy file.");
    } catch (YAMLException | NumberFormatException e) {
      throw whole.mistake("This is not valid YAML: " + e.getMessage() + ".");
    }
  }

  private static String explained(MarkedYAMLException failure, String text) {
    String problem = String.valueOf(failure.getProblem());
    if (problem.contains("(TAB)")) {
      return "YAML does not allow tabs for indenting; use spaces.";
    }
    int line = failure.getProblemMark().getLine();
    // The parser may stumble a line after the cause.
    if (text.lines()
        .limit(line + 1L)
        .skip(Math.max(line - 1, 0))
        .anyMatch(near -> near.contains("\u00a0"))) {
      return "A no-break space is on this line or the one before; YAML needs plain spaces.";
    }
    String advice =
        problem.startsWith("mapping values")
            ? "; check the indenting, and put quotes around an expression that has a colon"
            : problem.contains("<block end>") ? "; check the indenting and the quotes" : "";
    return "This is not valid YAML: " + problem + advice + ".";
  }

  private static Place placeOf(Path file, Mark mark) {
    return new Place(file, mark.getLine() + 1, mark.getColumn() + 1);
  }

  private Yaml document() {
    parser.getEvent();
    if (parser.getEvent().is(Event.ID.StreamEnd)) {
      throw new Place(file, 1, 0)
          .mistake("The file is empty; a definition starts with meta and id.");
    }
    Yaml document = node(0);
    parser.getEvent();
    while (parser.getEvent().is(Event.ID.DocumentStart)) {
      Yaml another = node(0);
      if (!another.isScalar() || !another.text().isEmpty()) {
        throw another.mistake("A second YAML document starts here; a file holds one definition.");
      }
      parser.getEvent();
    }
    return document;
  }

  private Yaml node(int depth) {
    NodeEvent event = (NodeEvent) parser.getEvent();
    Place place = placeOf(file, event.getStartMark());
    if (event instanceof AliasEvent) {
      Yaml named = anchors.get(event.getAnchor());
      if (named == null) {
        throw place.mistake("No finished anchor &" + event.getAnchor() + " comes before this.");
      }
      aliasedWeight += named.weight;
      if (aliasedWeight > MOST_ALIASED_WEIGHT) {
        throw place.mistake("The aliases up to here stand for more than a million parts.");
      }
      return named;
    }
    Yaml node;
    if (event instanceof ScalarEvent scalar) {
      node = Yaml.scalar(place, scalar.getValue(), !scalar.isPlain());
    } else {
      List<Yaml> parts = new ArrayList<>();
      while (!parser.checkEvent(Event.ID.SequenceEnd) && !parser.checkEvent(Event.ID.MappingEnd)) {
        checkDepth(depth, place);
        parts.add(node(depth + 1));
      }
      node =
          parser.getEvent().is(Event.ID.SequenceEnd) ? Yaml.list(place, parts) : map(place, parts);
    }
    checkDepth(node.height, place);
    if (event.getAnchor() != null) {
      anchors.put(event.getAnchor(), node);
    }
    return node;
  }

  private static void checkDepth(int depth, Place place) {
    if (depth > DEEPEST) {
      throw place.mistake("YAML may nest at most " + DEEPEST + " deep.");
    }
  }

  private static Yaml map(Place place, List<Yaml> parts) {
    Map<String, Entry> entries = new LinkedHashMap<>();
    for (int i = 0; i < parts.size(); i += 2) {
      Yaml key = parts.get(i);
      Entry earlier = entries.put(key.expression(), new Entry(key, parts.get(i + 1)));
      if (earlier != null) {
        throw key.mistake(Phrases.twice("key", key.expression(), earlier.key()));
      }
    }
    Entry merged = entries.remove("<<");
    if (merged != null) {
      for (Yaml source :
          merged.value().isList() ? merged.value().items() : List.of(merged.value())) {
        source.entries().forEach(entry -> entries.putIfAbsent(entry.key().expression(), entry));
      }
    }
    return Yaml.map(place, entries, parts);
  }
}
