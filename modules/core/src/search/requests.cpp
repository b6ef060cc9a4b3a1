#include "search/requests.h"

#include <vector>

#include "errors.h"
#include "nightjar/search.pb.h"
#include "search/expression.h"
#include "search/searchable_text.h"

namespace nightjar {
namespace {

re2::StringPiece piece(std::string_view text) { return {text.data(), text.size()}; }

void describe(const SearchExpression& expression, core::ExpressionFacts& facts) {
  facts.set_groups(expression.compiled().NumberOfCapturingGroups());
  facts.set_spans_lines(expression.spansLines());
  for (const std::string& needle : expression.needles()) facts.add_needles(needle);
}

void findLines(const RE2& regex, std::string_view original, std::string& buffer,
               core::SearchReply& reply) {
  const std::string_view text = searchable(original, buffer);
  re2::StringPiece match;
  for (size_t from = 0; from < text.size() &&
                        regex.Match(piece(text), from, text.size(), RE2::UNANCHORED, &match, 1);) {
    const auto start = static_cast<size_t>(match.data() - text.data());
    // Neither the middle of a CRLF nor the place after the last line end is an empty line.
    const bool between = start > 0 && original.substr(start - 1).starts_with("\r\n");
    if (!between && (start != text.size() || text.back() != '\n')) {
      reply.add_offsets(static_cast<uint32_t>(start));
    }
    from = std::min(text.find('\n', start), text.size()) + 1;
  }
}

void findMatches(const RE2& regex, const core::FindMatches& request, std::string& buffer,
                 core::SearchReply& reply) {
  if (request.group() > static_cast<uint32_t>(regex.NumberOfCapturingGroups())) {
    throw RequestError("The expression has no such group.");
  }
  const std::string_view all = searchable(request.texts(), buffer);
  std::vector<re2::StringPiece> groups(request.group() + 1);
  size_t start = 0;
  for (int index = 0; index < request.ends_size(); start = request.ends(index++)) {
    if (request.ends(index) < start || request.ends(index) > all.size()) {
      throw RequestError("A text to search lies outside the request.");
    }
    const std::string_view text = all.substr(start, request.ends(index) - start);
    size_t from = 0;
    for (uint32_t found = 0; found < request.most_per_text() && from <= text.size() &&
                             regex.Match(piece(text), from, text.size(), RE2::UNANCHORED,
                                         groups.data(), static_cast<int>(groups.size()));
         ++found) {
      if (const re2::StringPiece wanted = groups.back(); !wanted.empty()) {
        reply.add_texts(index);
        reply.add_offsets(static_cast<uint32_t>(wanted.data() - all.data()));
        reply.add_offsets(static_cast<uint32_t>(wanted.data() + wanted.size() - all.data()));
      }
      from = groups[0].data() - text.data() + std::max<size_t>(groups[0].size(), 1);
    }
  }
}

}  // namespace

void SearchRequests::answer(const core::SearchRequest& request, core::SearchReply& reply) {
  if (request.has_expression()) {
    const core::Expression& typed = request.expression();
    expression_ =
        std::make_shared<SearchExpression>(typed.text(), typed.literal(), typed.ignore_case());
  }
  if (!expression_) throw RequestError("There is no expression to search for.");
  const RE2& regex = expression_->compiled();
  switch (request.kind_case()) {
    case core::SearchRequest::kDescribe:
      return describe(*expression_, *reply.mutable_facts());
    case core::SearchRequest::kLines:
      return findLines(regex, request.lines(), buffer_, reply);
    case core::SearchRequest::kWhole:
      return reply.set_matched(
          RE2::PartialMatch(piece(searchable(withoutCrBeforeLf(request.whole()), buffer_)), regex));
    case core::SearchRequest::kFind:
      return findMatches(regex, request.find(), buffer_, reply);
    case core::SearchRequest::KIND_NOT_SET:
      break;
  }
  throw RequestError("The core does not know this kind of request; rebuild Nightjar.");
}

}  // namespace nightjar
