package org.nightjar.engine.packets;

import java.util.Optional;
import java.util.Set;
import java.util.function.LongPredicate;
import org.nightjar.engine.table.Cells;
import org.nightjar.engine.table.Column;

/** The ways in which a reply says that its request failed. */
public enum ReplyFailure {
  HTTP("http.response.code", "%s >= 500", status -> status >= 500),
  HTTP2("http2.headers.status", "%s >= 500", status -> status >= 500),
  /** Unknown, deadline exceeded, resource exhausted, internal, unavailable and data loss. */
  GRPC("grpc.status", "%s in {2, 4, 8, 13, 14, 15}", Set.of(2L, 4L, 8L, 13L, 14L, 15L)::contains),
  /** SERVFAIL. That a name does not exist is an answer. */
  DNS("dns.flags.rcode", "%s == 2", code -> code == 2),
  /** A cluster redirects its clients by way of errors. */
  RESP(
      "resp.error",
      "%s && !(all %s matches \"^(MOVED|ASK) \")",
      (cells, value) -> !startsWith(cells, value, "MOVED ") && !startsWith(cells, value, "ASK ")),
  /** By type, since notices have codes too, and severities are translated. */
  PGSQL("pgsql.type", "%s == \"Error\"", (cells, value) -> startsWith(cells, value, "Error")),
  /** MariaDB reports progress with the highest code. */
  MYSQL("mysql.error_code", "%s < 65535", code -> code < 0xffff),
  MQTT3_CONNECT("mqtt.conack.val", "%s > 0", code -> code > 0),
  MQTT_CONNECT("mqtt.connack.reason_code", "%s >= 128", code -> code >= 128),
  MQTT_PUBLISH("mqtt.puback.reason_code", "%s >= 128", code -> code >= 128),
  MQTT_PUBLISH_ONCE("mqtt.pubrec.reason_code", "%s >= 128", code -> code >= 128),
  MQTT_SUBSCRIBE("mqtt.suback.reason_code", "%s >= 128", code -> code >= 128);

  private interface Test {
    boolean failed(Cells cells, int value);
  }

  private final String field;
  private final String filter;
  private final Column.Type type;

  @SuppressWarnings("ImmutableEnumChecker") // The tests hold no state.
  private final Test test;

  ReplyFailure(String field, String filter, LongPredicate failed) {
    this(field, filter, Column.Type.INTEGER, (cells, value) -> failed.test(cells.number(value)));
  }

  ReplyFailure(String field, String filter, Test ofText) {
    this(field, filter, Column.Type.TEXT, ofText);
  }

  ReplyFailure(String field, String filter, Column.Type type, Test test) {
    this.field = field;
    this.filter = filter.replace("%s", field);
    this.type = type;
    this.test = test;
  }

  /** A display filter for the packets that hold such a reply. */
  public String filter() {
    return filter;
  }

  /** The field that says in words what went wrong, where that is not the one of {@link #column}. */
  Optional<String> messageField() {
    return switch (this) {
      case GRPC -> Optional.of("grpc.status_message");
      case PGSQL -> Optional.of("pgsql.message");
      case MYSQL -> Optional.of("mysql.error.message");
      default -> Optional.empty();
    };
  }

  /** For a reply that has only a code. */
  String wordsFor(long code) {
    return switch (this) {
      case HTTP, HTTP2 -> "HTTP " + code;
      case GRPC -> "gRPC status " + code;
      case DNS -> "SERVFAIL";
      default -> "code " + code;
    };
  }

  Column column() {
    return Column.of(field, field, type, 5);
  }

  /** {@code cells} are those of {@link #column}. */
  boolean isShownBy(Cells cells, int value) {
    return test.failed(cells, value);
  }

  private static boolean startsWith(Cells cells, int value, String ascii) {
    int start = cells.textStart(value);
    int same = 0;
    while (same < ascii.length()
        && start + same < cells.textEnd(value)
        && cells.textBytes()[start + same] == ascii.charAt(same)) {
      same++;
    }
    return same == ascii.length();
  }
}
