package org.nightjar.report;

import static j2html.TagCreator.div;
import static j2html.TagCreator.each;
import static j2html.TagCreator.h2;
import static j2html.TagCreator.li;
import static j2html.TagCreator.ul;

import j2html.TagCreator;
import j2html.tags.DomContent;
import java.time.ZoneId;
import java.util.List;
import org.nightjar.engine.export.PlainText;
import org.nightjar.engine.time.Durations;
import org.nightjar.engine.time.TimeRange;
import org.nightjar.engine.time.TimeText;

/** Small pieces that the page's sections share. */
final class Parts {
  /** Keeps a log line of megabytes out of the morning's mail. */
  private static final int LONGEST_TEXT = 1000;

  private Parts() {}

  /** Users' text, cut, and with control characters spelled out. */
  static String plain(String text) {
    return PlainText.escape(PlainText.shortened(text, LONGEST_TEXT));
  }

  static DomContent faint(String text) {
    return div(plain(text)).withClass("faint");
  }

  static DomContent section(String heading, DomContent... content) {
    return TagCreator.section(h2(heading)).with(content);
  }

  /** At most {@code most} sentences, and how many more there are. */
  static DomContent list(List<String> sentences, int most) {
    return ul(each(sentences.stream().limit(most).map(sentence -> li(plain(sentence)))))
        .condWith(sentences.size() > most, li("and " + (sentences.size() - most) + " more"));
  }

  static String span(TimeRange range, ZoneId zone) {
    return range.length() <= 1
        ? TimeText.dateTime(range.start(), zone, 0)
        : TimeText.range(range, zone) + " · " + Durations.format(range.length());
  }
}
