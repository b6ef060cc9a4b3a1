package org.nightjar.cli;

import java.time.ZoneId;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.nightjar.engine.Plurals;
import org.nightjar.engine.export.PlainText;
import org.nightjar.engine.findings.Evidence;
import org.nightjar.engine.findings.Examination;
import org.nightjar.engine.findings.Finding;
import org.nightjar.engine.findings.Sign;
import org.nightjar.engine.findings.detect.Wording;
import org.nightjar.engine.time.Nanos;
import org.nightjar.engine.time.TimeRange;
import org.nightjar.engine.time.TimeText;

/** An examination as text for people. */
final class FindingsText {
  private static final int WIDTH = 100;
  private static final int MOST_FRAMES = 6;

  private final StringBuilder text = new StringBuilder();
  private final ZoneId zone;

  private FindingsText(ZoneId zone) {
    this.zone = zone;
  }

  static String of(Examination examination, Set<String> expected, ZoneId zone) {
    FindingsText page = new FindingsText(zone);
    page.line("", examination.headline(expected));
    page.line("", page.range(examination.range(), false, null) + " " + TimeText.zone(zone));
    int rank = 0;
    for (Finding finding : examination.unexpected(expected)) {
      page.finding(++rank, finding, examination.range());
    }
    page.section(
        "Expected:",
        examination.findings().stream()
            .filter(finding -> expected.contains(finding.key()))
            .map(
                finding ->
                    page.range(finding.range(), finding.ongoing(), examination.range())
                        + "  "
                        + finding.signs().get(0).sentence())
            .toList());
    page.text.append('\n');
    page.line("", "Examined " + Wording.list(examination.examined()) + ".");
    page.section("Not judged:", examination.unjudged());
    return page.text.toString();
  }

  private void finding(int rank, Finding finding, TimeRange whole) {
    text.append('\n');
    line(
        rank + ". ",
        finding.kind().label()
            + ", "
            + range(finding.range(), finding.ongoing(), whole)
            + " ("
            + finding.severity().word()
            + ")");
    line("   ", finding.summary());
    Set<Evidence> shown = new HashSet<>();
    for (Sign sign : finding.signs()) {
      if (finding.signs().size() > 1) {
        line("   - " + TimeText.clock(sign.range().start(), zone, 0) + " ", sign.sentence());
      }
      String indent = finding.signs().size() > 1 ? " ".repeat(14) : "   ";
      sign.evidence().stream().filter(shown::add).forEach(each -> evidence(indent, each, sign));
    }
    text.append("   Key: ").append(PlainText.escape(finding.key())).append('\n');
  }

  /** Only what the sentence has not said: what to look up, and where the thread was. */
  private void evidence(String indent, Evidence evidence, Sign sign) {
    if (evidence instanceof Evidence.OfThread thread) {
      line(indent, thread.label());
      thread.stack().stream()
          .limit(MOST_FRAMES)
          .forEach(
              frame ->
                  text.append(indent).append("  ").append(PlainText.escape(frame)).append('\n'));
      if (thread.stack().size() > MOST_FRAMES) {
        line(
            indent + "  ",
            "and " + Plurals.count(thread.stack().size() - MOST_FRAMES, "more frame"));
      }
    } else if (evidence instanceof Evidence.OfPattern pattern) {
      boolean quoted = sign.sentence().contains(pattern.pattern().template());
      line(indent, quoted ? "Pattern " + pattern.pattern().id() : pattern.label());
    } else if (evidence instanceof Evidence.OfPackets packets) {
      text.append(indent).append("Filter ").append(packets.filter()).append('\n');
    }
  }

  /** Within a whole of less than a day, the time of day says all. */
  private String range(TimeRange range, boolean ongoing, @Nullable TimeRange whole) {
    boolean dated = whole == null || whole.length() >= Nanos.DAY;
    boolean oneDay = TimeText.date(range.start(), zone).equals(TimeText.date(range.end(), zone));
    return time(range.start(), dated)
        + (ongoing ? " to the end" : " to " + time(range.end(), dated && !oneDay));
  }

  private String time(long time, boolean dated) {
    return dated ? TimeText.dateTime(time, zone, 0) : TimeText.clock(time, zone, 0);
  }

  private void section(String title, List<String> items) {
    if (!items.isEmpty()) {
      text.append('\n').append(title).append('\n');
      items.forEach(item -> line("- ", item));
    }
  }

  /** Wraps at spaces, under the end of the lead. */
  private void line(String lead, String words) {
    text.append(lead);
    int column = lead.length();
    for (String word : PlainText.escape(words).split(" ", -1)) {
      if (column > lead.length()) {
        boolean wraps = column + 1 + word.length() > WIDTH;
        text.append(wraps ? "\n" + " ".repeat(lead.length()) : " ");
        column = wraps ? lead.length() : column + 1;
      }
      text.append(word);
      column += word.length();
    }
    text.append('\n');
  }
}
