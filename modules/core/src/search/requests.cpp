#include "search/requests.h"

#include <vector>

#include "errors.h"
#include "nightjar/search.pb.h"
#include "search/expression.h"
#include "search/lanes.h"
#include "search/line_search.h"
#include "search/searchable_text.h"

namespace nightjar {
namespace {

re2::StringPiece piece(std::string_view text) { return {text.data(), text.size()}; }

void findLines(LineSearch& search, const core::FindLines& request, std::string_view text,
               core::SearchReply& reply) {
  if (request.unless_escapes() && text.find('\x1b') != std::string_view::npos) {
    return reply.set_has_escapes(true);
  }
  const std::vector<uint32_t> places = search.linesIn(text);
  reply.mutable_offsets()->Add(places.begin(), places.end());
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

void SearchRequests::answer(const core::SearchRequest& request, std::string_view lent,
                            core::SearchReply& reply) {
  if (request.kind_case() == core::SearchRequest::kCountByte) {
    return reply.set_count(
        static_cast<uint32_t>(countOf(static_cast<char>(request.count_byte()), lent)));
  }
  if (request.has_expression()) {
    const core::Expression& typed = request.expression();
    expression_ =
        std::make_shared<SearchExpression>(typed.text(), typed.literal(), typed.ignore_case());
    lines_ = std::make_shared<LineSearch>(*expression_);
  }
  if (!expression_) throw RequestError("There is no expression to search for.");
  const RE2& regex = expression_->compiled();
  switch (request.kind_case()) {
    case core::SearchRequest::kDescribe:
      reply.mutable_facts()->set_groups(regex.NumberOfCapturingGroups());
      reply.mutable_facts()->set_spans_lines(expression_->spansLines());
      return reply.mutable_facts()->set_has_needles(lines_->hasNeedles());
    case core::SearchRequest::kLines:
      return findLines(*lines_, request.lines(), lent, reply);
    case core::SearchRequest::kWhole:
      return reply.set_matched(
          expression_->matches(searchable(withoutCrBeforeLf(request.whole()), buffer_)));
    case core::SearchRequest::kFind:
      return findMatches(regex, request.find(), buffer_, reply);
    case core::SearchRequest::kCountByte:
    case core::SearchRequest::KIND_NOT_SET:
      break;
  }
  throw RequestError("The core does not know this kind of request; rebuild Nightjar.");
}

}  // namespace nightjar
