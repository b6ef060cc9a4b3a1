package org.nightjar.engine.threads.imports;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.channels.SeekableByteChannel;
import java.nio.file.Files;
import java.time.LocalDate;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;
import org.nightjar.engine.Cancellation;
import org.nightjar.engine.InputException;
import org.nightjar.engine.source.InputFile;
import org.nightjar.engine.threads.LooseSamples;
import org.nightjar.engine.threads.ThreadId;
import org.nightjar.engine.time.DateLayout;
import org.nightjar.engine.time.Stamp;
import org.nightjar.engine.time.StampClock;
import org.nightjar.engine.time.TimestampParser;

/** Reads the rows of a CSV file of thread samples, in any order. */
final class SampleCsv {
  private static final Pattern WHOLE_NUMBER = Pattern.compile("(\\d{1,18})([.,]0{1,2})?");
  private static final List<TimestampParser> TIME_PARSERS =
      Stream.of(DateLayout.ISO, DateLayout.COMPACT, DateLayout.DAY_FIRST, DateLayout.MONTH_FIRST)
          .map(TimestampParser::new)
          .toList();

  private final InputFile file;
  private final CsvHeader header;
  private final Consumer<String> warnings;
  private final Stamp stamp = new Stamp();
  private final StampClock clock;

  private long line;

  SampleCsv(InputFile file, CsvHeader header, Consumer<String> warnings) {
    this.file = file;
    this.header = header;
    this.warnings = warnings;
    this.clock = new StampClock(file.timing().zone(), LocalDate.EPOCH);
    this.line = header.line();
    for (String name : CsvHeader.REQUIRED) {
      if (Collections.frequency(header.names(), name) != 1) {
        throw failure("the header needs exactly one column '" + name + "'");
      }
    }
  }

  void readInto(LooseSamples samples, Cancellation cancellation) {
    try (BufferedReader text =
        new BufferedReader(new InputStreamReader(Files.newInputStream(file.path()), UTF_8))) {
      for (int skipped = 0; skipped < header.line(); skipped++) {
        text.readLine();
      }
      CSVFormat format =
          CSVFormat.DEFAULT
              .builder()
              .setDelimiter(header.separator())
              .setIgnoreSurroundingSpaces(true)
              .get();
      read(CSVParser.parse(text, format), samples, cancellation);
    } catch (IOException e) {
      throw InputException.reading(file.name(), e);
    } catch (UncheckedIOException e) {
      line++;
      throw failure("a quoted value is not closed properly");
    }
  }

  private void read(CSVParser parser, LooseSamples samples, Cancellation cancellation)
      throws IOException {
    boolean endsMidLine = endsMidLine();
    Iterator<CSVRecord> rows = parser.iterator();
    while (rows.hasNext()) {
      cancellation.check();
      CSVRecord row = rows.next();
      line = header.line() + parser.getCurrentLineNumber();
      if (row.stream().allMatch(String::isBlank) || (row.size() > 1 && isHeaderAgain(row))) {
        continue;
      }
      boolean mayBeCut = endsMidLine && !rows.hasNext();
      if (mayBeCut
          && CsvHeader.REQUIRED.stream()
              .anyMatch(
                  name -> !has(row, name) || (!name.equals("name") && cell(row, name).isEmpty()))) {
        warnings.accept(file.name() + " is cut off in line " + line + ", which is left out.");
        break;
      }
      ThreadId id = new ThreadId(number(row, "pid"), number(row, "tid"), cell(row, "name"));
      if (mayBeCut && number(row, "cpu_ns") < samples.latestTotal(id)) {
        warnings.accept(file.name() + " seems cut off in line " + line + ", which is left out.");
        break;
      }
      if (row.stream().skip(header.names().size()).anyMatch(extra -> !extra.isBlank())) {
        throw failure(
            "there are more values than columns; put quotes around a value that holds '"
                + header.separator()
                + "'");
      }
      samples.add(id, time(row), number(row, "cpu_ns"));
    }
  }

  private boolean endsMidLine() throws IOException {
    try (SeekableByteChannel channel = Files.newByteChannel(file.path())) {
      ByteBuffer last = ByteBuffer.allocate(1);
      channel.position(Math.max(0, channel.size() - 1)).read(last);
      return last.get(0) != '\n' && last.get(0) != '\r';
    }
  }

  private boolean isHeaderAgain(CSVRecord row) {
    return has(row, "tid") && cell(row, "tid").equalsIgnoreCase("tid");
  }

  private boolean has(CSVRecord row, String name) {
    return header.names().indexOf(name) < row.size();
  }

  private String cell(CSVRecord row, String name) {
    if (!has(row, name)) {
      throw failure("there is no value for " + name);
    }
    return row.get(header.names().indexOf(name));
  }

  private long number(CSVRecord row, String name) {
    Matcher number = WHOLE_NUMBER.matcher(cell(row, name).strip());
    if (!number.matches()) {
      throw failure(name + " is " + quoted(row, name) + "; write it in plain digits");
    }
    return Long.parseLong(number.group(1));
  }

  private long time(CSVRecord row) {
    byte[] text = cell(row, "time").strip().getBytes(UTF_8);
    for (TimestampParser parser : TIME_PARSERS) {
      if (parser.parse(text, 0, text.length, stamp)
          && stamp.end() == text.length
          && stamp.hasYear()) {
        return clock.resolve(stamp) + file.timing().shift();
      }
    }
    throw failure("time is " + quoted(row, "time") + "; write it like 2025-03-01T03:10:00Z");
  }

  private String quoted(CSVRecord row, String name) {
    String value = cell(row, name);
    return "'" + value.substring(0, Math.min(value.length(), 40)) + "'";
  }

  private InputException failure(String cause) {
    return new InputException("In " + file.name() + ", line " + line + ", " + cause + ".");
  }
}
