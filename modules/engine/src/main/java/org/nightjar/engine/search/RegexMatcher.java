package org.nightjar.engine.search;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.protobuf.ByteString;
import com.google.protobuf.UnsafeByteOperations;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.nightjar.engine.core.CoreSession;
import org.nightjar.engine.table.Mark;
import org.nightjar.proto.core.Expression;
import org.nightjar.proto.core.ExpressionFacts;
import org.nightjar.proto.core.FindLines;
import org.nightjar.proto.core.FindMatches;
import org.nightjar.proto.core.Request;
import org.nightjar.proto.core.SearchReply;
import org.nightjar.proto.core.SearchRequest;

/** A compiled expression in the core. A call costs a microsecond or two, so give it much text. */
public final class RegexMatcher implements AutoCloseable {
  private static final int MOST_MARKS = 500;
  private static final Request LINES = forLines(FindLines.newBuilder());
  private static final Request LINES_UNLESS_COLOURED =
      forLines(FindLines.newBuilder().setUnlessEscapes(true));

  private final CoreSession core = new CoreSession(warning -> {});
  private final Expression expression;
  private boolean compiled;

  RegexMatcher(Expression expression) {
    this.expression = expression;
  }

  private SearchReply call(SearchRequest.Builder request) {
    if (!compiled) {
      request.setExpression(expression);
    }
    SearchReply reply = core.call(Request.newBuilder().setSearch(request)).getSearch();
    compiled = true;
    return reply;
  }

  private static ByteString wrap(byte[] bytes, int from, int end) {
    return UnsafeByteOperations.unsafeWrap(bytes, from, end - from);
  }

  ExpressionFacts facts() {
    return call(SearchRequest.newBuilder().setDescribe(true)).getFacts();
  }

  /** A place in each line that matches or, if matches span lines, that a match may touch. */
  int[] lines(byte[] bytes, int from, int end) {
    return places(lend(LINES, bytes, from, end), from);
  }

  /** As {@link #lines}, but null for text that has colour codes. */
  int @Nullable [] linesUnlessColoured(byte[] bytes, int from, int end) {
    SearchReply reply = lend(LINES_UNLESS_COLOURED, bytes, from, end);
    return reply.getHasEscapes() ? null : places(reply, from);
  }

  private SearchReply lend(Request request, byte[] bytes, int from, int end) {
    if (!compiled) {
      facts();
    }
    return core.call(request, bytes, from, end).getSearch();
  }

  private static int[] places(SearchReply reply, int from) {
    int[] places = new int[reply.getOffsetsCount()];
    for (int i = 0; i < places.length; i++) {
      places[i] = from + reply.getOffsets(i);
    }
    return places;
  }

  private static Request forLines(FindLines.Builder lines) {
    return Request.newBuilder().setSearch(SearchRequest.newBuilder().setLines(lines)).build();
  }

  public boolean matches(byte[] bytes, int from, int end) {
    return call(SearchRequest.newBuilder().setWhole(wrap(bytes, from, end))).getMatched();
  }

  /**
   * Finds a group of the first match in each of some texts, which lie end to end.
   *
   * @param ends where each text ends
   * @return for each text the group's start and end in the bytes, or null if it has none
   */
  public @Nullable Mark[] firstGroups(byte[] bytes, int[] ends, int count, int group) {
    FindMatches.Builder find = FindMatches.newBuilder().setGroup(group).setMostPerText(1);
    find.setTexts(wrap(bytes, 0, count == 0 ? 0 : ends[count - 1]));
    Arrays.stream(ends, 0, count).forEach(find::addEnds);
    SearchReply reply = call(SearchRequest.newBuilder().setFind(find));
    Mark[] found = new Mark[count];
    for (int match = 0; match < reply.getTextsCount(); match++) {
      found[reply.getTexts(match)] =
          new Mark(reply.getOffsets(2 * match), reply.getOffsets(2 * match + 1));
    }
    return found;
  }

  List<List<Mark>> marks(List<String> texts) {
    FindMatches.Builder find = FindMatches.newBuilder().setMostPerText(MOST_MARKS);
    List<byte[]> encoded = texts.stream().map(text -> text.getBytes(UTF_8)).toList();
    List<List<Mark>> marks = new ArrayList<>();
    int length = 0;
    for (byte[] text : encoded) {
      length += text.length;
      find.addEnds(length);
      marks.add(new ArrayList<>());
    }
    find.setTexts(ByteString.copyFrom(encoded.stream().map(ByteString::copyFrom).toList()));
    SearchReply reply = call(SearchRequest.newBuilder().setFind(find));
    for (int match = 0; match < reply.getTextsCount(); match++) {
      int text = reply.getTexts(match);
      int base = text == 0 ? 0 : find.getEnds(text - 1);
      marks
          .get(text)
          .add(
              new Mark(
                  chars(encoded.get(text), reply.getOffsets(2 * match) - base),
                  chars(encoded.get(text), reply.getOffsets(2 * match + 1) - base)));
    }
    return marks;
  }

  private static int chars(byte[] utf8, int bytes) {
    return new String(utf8, 0, bytes, UTF_8).length();
  }

  @Override
  public void close() {
    core.close();
  }
}
