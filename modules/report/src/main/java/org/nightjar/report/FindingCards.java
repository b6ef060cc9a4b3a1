package org.nightjar.report;

import static j2html.TagCreator.a;
import static j2html.TagCreator.article;
import static j2html.TagCreator.details;
import static j2html.TagCreator.div;
import static j2html.TagCreator.each;
import static j2html.TagCreator.h2;
import static j2html.TagCreator.h3;
import static j2html.TagCreator.li;
import static j2html.TagCreator.ol;
import static j2html.TagCreator.p;
import static j2html.TagCreator.pre;
import static j2html.TagCreator.rawHtml;
import static j2html.TagCreator.span;
import static j2html.TagCreator.summary;
import static j2html.TagCreator.text;
import static j2html.TagCreator.ul;

import j2html.tags.ContainerTag;
import j2html.tags.DomContent;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.nightjar.charts.ChartExport;
import org.nightjar.charts.ChartSettings;
import org.nightjar.charts.Theme;
import org.nightjar.charts.TimeMark;
import org.nightjar.charts.Timeline;
import org.nightjar.engine.Cancellation;
import org.nightjar.engine.InputException;
import org.nightjar.engine.findings.Evidence;
import org.nightjar.engine.findings.Examination;
import org.nightjar.engine.findings.Finding;
import org.nightjar.engine.findings.Sign;
import org.nightjar.engine.time.Nanos;
import org.nightjar.engine.time.TimeRange;
import org.nightjar.engine.time.TimeText;

/** The findings: in brief, on the timeline, and each with its evidence. */
final class FindingCards {
  private static final int CHART_WIDTH = 1050;
  private static final int MOST_CHARTS = 5;
  private static final int MOST_IN_BRIEF = 10;
  private static final int FRAMES_SHOWN = 8;
  private static final long LEAST_SURROUNDINGS = 20 * Nanos.SECOND;

  private final Report report;
  private final Cancellation cancellation;
  private final Examination examination;

  /** As ranked, but with the expected ones last. */
  private final List<Finding> findings;

  FindingCards(Report report, Cancellation cancellation) {
    this.cancellation = cancellation;
    this.report = report;
    this.examination = report.examination();
    this.findings =
        examination.findings().stream().sorted(Comparator.comparing(this::isExpected)).toList();
  }

  private boolean isExpected(Finding finding) {
    return report.expected().contains(finding.key());
  }

  DomContent verdict() {
    List<Finding> news = examination.unexpected(report.expected());
    ContainerTag<?> card = div(h2(examination.headline(report.expected())));
    card.withClasses("card", "verdict", news.isEmpty() ? "quiet" : rank(news.get(0)));
    if (!news.isEmpty()) {
      card.with(
          ol(
              each(
                  IntStream.range(0, Math.min(news.size(), MOST_IN_BRIEF))
                      .mapToObj(this::inBrief))));
    }
    if (!examination.examined().isEmpty()) {
      card.with(Parts.faint("Examined: " + String.join(", ", examination.examined()) + "."));
    }
    examination.unjudged().forEach(sentence -> card.with(Parts.faint(sentence)));
    if (!report.warnings().isEmpty()) {
      card.with(div(text("Warnings:"), Parts.list(report.warnings(), MOST_IN_BRIEF)));
    }
    return card;
  }

  private DomContent inBrief(int index) {
    Finding finding = findings.get(index);
    String time = TimeText.clock(finding.range().start(), report.zone(), 0);
    return li(
        a(time + " " + finding.kind().label()).withHref("#finding-" + (index + 1)),
        text(". " + Parts.plain(finding.summary())));
  }

  DomContent timeline() {
    List<TimeMark> marks =
        Stream.concat(
                findings.stream().map(finding -> TimeMark.of(finding, isExpected(finding))),
                report.marks().stream())
            .toList();
    TimeRange whole = Timeline.fit(report.workspace(), examination.range());
    return chart(settings(whole).withMarks(marks), "whole");
  }

  DomContent cards() {
    return findings.isEmpty()
        ? text("")
        : Parts.section("Findings", each(IntStream.range(0, findings.size()).mapToObj(this::card)));
  }

  private DomContent card(int index) {
    Finding finding = findings.get(index);
    Set<Evidence> told = new HashSet<>();
    ContainerTag<?> card =
        article(
            h3(
                span(rank(finding)).withClass("badge"),
                text(index + 1 + ". " + finding.kind().label())),
            Parts.faint(
                Parts.span(finding.range(), report.zone())
                    + (finding.ongoing() ? " · still going on at the end" : "")),
            ul(each(finding.signs(), sign -> sign(sign, told))).withClass("signs"));
    card.withId("finding-" + (index + 1));
    card.withClasses("card", "finding", rank(finding));
    if (index < MOST_CHARTS && !isExpected(finding)) {
      card.with(chart(settings(around(finding)).explaining(finding), "finding" + index));
    }
    return card;
  }

  private String rank(Finding finding) {
    return isExpected(finding) ? "expected" : finding.severity().word();
  }

  /** Evidence that several signs share is shown with the first. */
  private DomContent sign(Sign sign, Set<Evidence> told) {
    String time = TimeText.clock(sign.range().start(), report.zone(), 0);
    return li(
        span(time + " ").withClass("faint"),
        text(Parts.plain(sign.sentence())),
        each(sign.evidence().stream().filter(told::add).map(each -> evidence(each, sign))));
  }

  private static DomContent evidence(Evidence evidence, Sign sign) {
    if (evidence instanceof Evidence.OfThread thread && !thread.stack().isEmpty()) {
      List<String> stack = thread.stack();
      int shown = Math.min(stack.size(), FRAMES_SHOWN);
      return div(Parts.faint(thread.label()), lines(stack.subList(0, shown)))
          .condWith(
              stack.size() > shown,
              details(
                  summary("Its callers").withClass("faint"),
                  lines(stack.subList(shown, stack.size()))));
    }
    if (evidence instanceof Evidence.OfPattern pattern
        && !sign.sentence().contains(pattern.pattern().example())) {
      return div(Parts.faint("For example:"), lines(List.of(pattern.pattern().example())));
    }
    if (evidence instanceof Evidence.OfPackets packets) {
      return div(Parts.faint("The filter for its packets:"), lines(List.of(packets.filter())));
    }
    // The sign's sentence already names the other kinds.
    return evidence instanceof Evidence.OfThread ? Parts.faint(evidence.label()) : text("");
  }

  private static DomContent lines(List<String> lines) {
    return pre(lines.stream().map(Parts::plain).collect(Collectors.joining("\n")));
  }

  /** As long before and after as it lasted, so that the usual shows beside it. */
  private TimeRange around(Finding finding) {
    TimeRange range = finding.range();
    long margin = Math.max(range.length(), LEAST_SURROUNDINGS);
    return new TimeRange(range.start() - margin, range.end() + margin)
        .intersection(report.workspace().extent().orElse(range).span(range));
  }

  private ChartSettings settings(TimeRange range) {
    return new ChartSettings(range, report.zone(), Theme.LIGHT);
  }

  private DomContent chart(ChartSettings settings, String id) {
    cancellation.check();
    try {
      return div(rawHtml(ChartExport.inlineSvg(report.workspace(), settings, CHART_WIDTH, id)))
          .withClass("chart");
    } catch (InputException nothingToDraw) {
      // A gap in a recording is a finding, and may have no data around it.
      return p(Parts.plain(String.valueOf(nothingToDraw.getMessage()))).withClass("faint");
    }
  }
}
