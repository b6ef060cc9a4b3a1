#include "reports/requests.h"

#include "capture.h"
#include "errors.h"
#include "filter/requests.h"
#include "nightjar/reports.pb.h"
#include "reports/conversation_order.h"
#include "reports/row_matching.h"

namespace nightjar {
namespace {

using reports::kNever;
using reports::Transport;

template <typename Report, typename... Arguments>
Report& started(std::optional<Report>& report, const Arguments&... arguments) {
  return report ? *report : report.emplace(arguments...);
}

void step(Capture& capture, const core::Step& request, RowSink& sink, core::ReportReply& reply) {
  const Progress progress = capture.scan({.max_frames = request.max_frames(),
                                          .growing = request.growing(),
                                          .since_ns = request.since_ns(),
                                          .until_ns = request.until_ns()},
                                         sink);
  core::StepProgress& to = *reply.mutable_progress();
  to.set_exhausted(progress.exhausted);
  to.set_bytes_read(progress.bytes_read);
  to.set_bytes_total(progress.bytes_total);
  to.set_frames_read(capture.frameCount());
}

void describe(const reports::Socket& client, const reports::Socket& server, core::Ends& ends) {
  ends.set_client(std::string(Text().address(client.address()).view()));
  ends.set_client_port(client.port);
  ends.set_server(std::string(Text().address(server.address()).view()));
  ends.set_server_port(server.port);
}

void describe(const reports::Conversation& from, core::Conversation& to) {
  to.set_transport(from.transport == Transport::kTcp ? core::TCP : core::UDP);
  to.set_stream(from.stream);
  describe(from.client.socket, from.server.socket, *to.mutable_ends());
  to.set_protocol(std::string(from.protocolName()));
  to.set_client_packets(from.client.packets);
  to.set_client_bytes(from.client.bytes);
  to.set_server_packets(from.server.packets);
  to.set_server_bytes(from.server.bytes);
  if (from.first_ns != kNever) {
    to.set_start_ns(from.first_ns);
    to.set_duration_ns(from.duration());
  }
  if (from.roundTrip() != kNever) to.set_round_trip_ns(from.roundTrip());
  if (from.replies != 0) {
    to.set_replies(from.replies);
    to.set_mean_reply_ns(from.meanReply());
    to.set_longest_reply_ns(from.longest_reply_ns);
  }
  to.set_retransmissions(from.retransmissions);
}

void read(const reports::Conversations& conversations, const core::ReadConversations& request,
          core::ReportReply& reply) {
  for (const uint32_t id : request.ids()) {
    if (id >= conversations.all().size()) throw RequestError("There is no such conversation.");
    describe(conversations.all()[id], *reply.add_conversations());
  }
}

void countProtocols(Capture& capture, const core::Step& request, reports::ProtocolTree& tree,
                    core::ReportReply& reply) {
  step(capture, request, tree, reply);
  for (const reports::ProtocolTree::Count& from : tree.counts()) {
    core::ProtocolCount& to = *reply.add_protocols();
    to.set_depth(from.depth);
    to.set_name(std::string(from.protocol->name));
    to.set_label(std::string(from.protocol->label));
    to.set_packets(from.packets);
    to.set_bytes(from.bytes);
  }
}

void follow(Capture& capture, const core::Step& request, reports::Follower& follower,
            core::ReportReply& reply) {
  step(capture, request, follower, reply);
  if (reply.progress().exhausted() && !request.growing()) follower.finish();
  if (const auto& ends = follower.ends())
    describe(ends->client, ends->server, *reply.mutable_ends());
  for (reports::Follower::Said& from : follower.takeSaid()) {
    core::StreamChunk& to = *reply.add_chunks();
    to.set_from_client(from.from_client);
    to.set_frame(from.frame);
    to.set_missing(from.missing);
    to.set_data(std::move(from.data));
  }
}

void setNumbers(const std::vector<uint32_t>& numbers, core::ReportReply& reply) {
  reply.mutable_numbers()->Add(numbers.begin(), numbers.end());
}

void findRows(Capture& capture, const core::Step& request, core::ReportReply& reply) {
  reports::RowList list;
  step(capture, request, list, reply);
  setNumbers(list.rows(), reply);
}

void matchRows(Capture& capture, const core::MatchRows& request, core::ReportReply& reply) {
  std::vector<std::unique_ptr<Filter>> filters;
  for (const std::string& serialized : request.filters()) {
    core::Filter filter;
    if (!filter.ParseFromString(serialized)) throw RequestError("That is not a protobuf Filter.");
    filters.push_back(compileFilter(filter, capture.catalog()));
  }
  reports::FirstMatch match(std::move(filters));
  for (const uint32_t row : request.rows()) {
    capture.read(row, match);
    if (match.overflowed()) capture.noteOverflow(row + uint64_t{1});
    reply.add_numbers(match.verdict());
  }
}

}  // namespace

void ReportRequests::answer(Capture& capture, const core::ReportRequest& request,
                            core::ReportReply& reply) {
  const std::vector<const Field*> defined = capture.catalog().protocols();
  switch (request.kind_case()) {
    case core::ReportRequest::kCountConversations:
      return step(capture, request.count_conversations(), started(conversations_, defined), reply);
    case core::ReportRequest::kOrderConversations:
      return setNumbers(
          orderOf(started(conversations_, defined).all(), request.order_conversations()), reply);
    case core::ReportRequest::kReadConversations:
      return read(started(conversations_, defined), request.read_conversations(), reply);
    case core::ReportRequest::kCountProtocols:
      return countProtocols(capture, request.count_protocols(), started(protocols_, defined),
                            reply);
    case core::ReportRequest::kFollow: {
      const core::Follow& wanted = request.follow();
      const Transport transport =
          wanted.transport() == core::TCP ? Transport::kTcp : Transport::kUdp;
      return follow(capture, wanted.step(), started(follower_, transport, wanted.stream()), reply);
    }
    case core::ReportRequest::kMatchRows:
      return matchRows(capture, request.match_rows(), reply);
    case core::ReportRequest::kFindRows:
      return findRows(capture, request.find_rows(), reply);
    case core::ReportRequest::KIND_NOT_SET:
      break;
  }
  throw RequestError("The core does not know this kind of request; rebuild Nightjar.");
}

}  // namespace nightjar
