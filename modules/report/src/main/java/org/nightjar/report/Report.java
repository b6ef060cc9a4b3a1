package org.nightjar.report;

import static j2html.TagCreator.body;
import static j2html.TagCreator.div;
import static j2html.TagCreator.document;
import static j2html.TagCreator.each;
import static j2html.TagCreator.h1;
import static j2html.TagCreator.head;
import static j2html.TagCreator.html;
import static j2html.TagCreator.main;
import static j2html.TagCreator.meta;
import static j2html.TagCreator.rawHtml;
import static j2html.TagCreator.style;
import static java.nio.charset.StandardCharsets.UTF_8;

import j2html.TagCreator;
import j2html.tags.DomContent;
import java.io.IOException;
import java.nio.file.Path;
import java.time.ZoneId;
import java.util.List;
import java.util.Set;
import org.apache.commons.io.IOUtils;
import org.nightjar.charts.TimeMark;
import org.nightjar.engine.Cancellation;
import org.nightjar.engine.InputException;
import org.nightjar.engine.export.OutputFile;
import org.nightjar.engine.findings.Examination;
import org.nightjar.engine.patterns.PatternIndex;
import org.nightjar.engine.time.TimeText;
import org.nightjar.engine.workspace.Workspace;

/**
 * One page that needs no network and runs no script, with the findings first.
 *
 * @param workspace as far as it is indexed
 * @param patterns those that the examination used, so that the logs are not read again
 * @param expected the keys of findings that are no news
 * @param marks bookmarks to show on the timeline
 * @param warnings what was said while the inputs were read
 */
public record Report(
    String title,
    Workspace workspace,
    ZoneId zone,
    Examination examination,
    PatternIndex patterns,
    Set<String> expected,
    List<TimeMark> marks,
    List<String> warnings) {

  private static final String NOTHING_FROM_OUTSIDE =
      "default-src 'none'; style-src 'unsafe-inline'; img-src data:";

  /** Writes the whole file or none. */
  public void write(Path file, Cancellation cancellation) {
    if (examination.range().isEmpty()) {
      throw new InputException(
          "Nothing in " + title + " has a time within the range, so there is nothing to report.");
    }
    OutputFile.write(file, cancellation, out -> out.write(page(cancellation).getBytes(UTF_8)));
  }

  private String page(Cancellation cancellation) throws IOException {
    FindingCards findings = new FindingCards(this, cancellation);
    DomContent content =
        main(
            h1(Parts.plain(title)),
            Parts.faint(
                Parts.span(examination.range(), zone) + " · times in " + TimeText.zone(zone)),
            findings.verdict(),
            Parts.section("Timeline", div(findings.timeline()).withClass("card")),
            findings.cards(),
            each(new InputTables(this, cancellation).sections().stream()));
    return document(
        html(
                head(
                    meta().withCharset("utf-8"),
                    meta()
                        .attr("http-equiv", "Content-Security-Policy")
                        .withContent(NOTHING_FROM_OUTSIDE),
                    meta().withName("viewport").withContent("width=device-width, initial-scale=1"),
                    meta().withName("generator").withContent("Nightjar"),
                    TagCreator.title(Parts.plain(title + ": " + examination.headline(expected))),
                    style(
                        rawHtml(IOUtils.toString(Report.class.getResource("report.css"), UTF_8)))),
                body(content))
            .withLang("en"));
  }
}
