package org.nightjar.engine.logs;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.nightjar.engine.Fixtures;
import org.nightjar.engine.workspace.Workspace;

class NamedFieldsTest extends Fixtures {
  private static final String CSV =
      """
      time,level,user name,message
      2025-03-01T14:00:00Z,INFO,"Doe, J.",größe
      2025-03-01T14:00:01Z,ERROR,,"two
      ""lines""\"
      """;

  @Test
  void everyKeyOfJsonIsAField() throws IOException {
    Path log =
        file(
            "a.json",
            """
            {"ts":1740837600,"file":"a\\\\b \\ud83d\\ude00","req":{"url":{"path":"/"},"tags":[1,{"a":"]"}],"n":null},"ok":true}
            """);
    Workspace workspace = open(log);
    assertThat(workspace.sources(LogSource.class).get(0).keys())
        .containsExactly("ts", "file", "req.url.path", "req.tags", "ok");
    assertThat(rows(logs(workspace), ".file", "req.url.path", "req.tags", "ok"))
        .containsExactly("a\\b 😀|/|[1,{\"a\":\"]\"}]|true");
  }

  @Test
  void pairsAreFieldsInLogfmtAndInMessages() throws IOException {
    assertThat(
            rows(
                logs(open(file("a.log", "ts=2025-03-01T14:00:00Z msg=\"a took=1\" took=5,5ms\n"))),
                "took"))
        .containsExactly("5,5ms");
    assertThat(
            rows(
                logs(open(file("b.log", "2025-03-01 14:00:00 INFO done (took=5ms, user=bob)\n"))),
                "took",
                "user"))
        .containsExactly("5ms|bob");
  }

  @Test
  void aTableAsPeopleSaveItReadsLikeTheCleanOne() throws IOException {
    List<String> variants =
        List.of(
            CSV,
            CSV.replace("\n", "\r\n"),
            "\ufeff" + CSV,
            CSV.replace("Doe, ", "Doe~ ").replace(',', ';').replace('~', ','),
            CSV.replace("Doe, ", "Doe~ ").replace(',', '\t').replace('~', ','),
            "Exported log,,,\n,,,\n" + CSV + ",,,\n",
            CSV.replace("größe\n", "größe\n\n"),
            CSV.replace(
                "time,level,user name,message", "\"Time\", \"LEVEL\", \"user name\", \"Message\""));
    for (String variant : variants) {
      assertThat(
              rows(
                  logs(open(file(variants.indexOf(variant) + ".csv", variant))),
                  "time",
                  "level",
                  "user name",
                  "message"))
          .as(variant)
          .containsExactly(
              "2025-03-01T14:00:00.000Z|INFO|Doe, J.|größe",
              "2025-03-01T14:00:01.000Z|ERROR||two\n\"lines\"");
    }
    assertThat(warnings).singleElement().asString().contains("5.csv", "line 3");
  }

  @Test
  void aW3cLogIsInUtcAndMayChangeItsColumns() throws IOException {
    Path log =
        file(
            "u_ex.log",
            """
            #Fields: date time cs-method sc-status
            2025-03-01 14:00:00 GET 200
            #Date: 2025-03-01 14:00:01
            #Fields: date time c-ip cs-method sc-status
            2025-03-01 14:00:02 - PUT 500
            """);
    assertThat(rows(logs(open(options("Asia/Tokyo"), log)), "line", "time", "c-ip", "sc-status"))
        .containsExactly("2|2025-03-01T14:00:00.000Z||200", "5|2025-03-01T14:00:02.000Z||500");
    assertThat(rows(logs(open(options("u_ex.log=+01:00"), log)), "time"))
        .startsWith("2025-03-01T13:00:00.000Z");
  }

  @Test
  void aJsonArrayOnOneLineIsToldOf() throws IOException {
    open(file("a.json", "[{\"time\":1740837600},{\"time\":1740837601}]"));
    assertThat(warnings).singleElement().asString().contains("several JSON objects on one line");
  }

  @Test
  void deepNestingIsOneValue() throws IOException {
    String deep = "{\"a\":".repeat(50_000) + "1" + "}".repeat(50_000);
    Path log =
        file(
            "a.json",
            "{\"time\":1740837599}\n{\"a\":" + deep + ",\"time\":1740837600,\"msg\":\"up\"}\n");
    assertThat(rows(logs(open(log)), "time", "message")).endsWith("2025-03-01T14:00:00.000Z|up");
  }

  @Test
  void pairsInProseKeepNeitherQuotesNorFullStopsAndMayPrecedeJson() throws IOException {
    Path log =
        file(
            "a.log",
            """
        2025-03-01 14:00:00 INFO status=500 user=al body={"a":2}
        2025-03-01 14:00:01 INFO user='bob o'neil' status=1500ms. Next body=..
        2025-03-01 14:00:02 INFO user='open status=7
        """);
    assertThat(rows(logs(open(log)), "status", "user", "body", "a"))
        .containsExactly("500|al|{\"a\":2}|2", "1500ms|bob o'neil|..|", "7|'open||");
  }
}
