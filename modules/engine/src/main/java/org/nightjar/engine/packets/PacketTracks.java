package org.nightjar.engine.packets;

import java.util.List;
import java.util.Map;
import org.nightjar.engine.track.DistributionTrack;
import org.nightjar.engine.track.RowTrack;

/**
 * A capture over time, as far as it is indexed.
 *
 * @param bytes on the wire
 * @param bytesIn those known to have been received
 * @param bytesOut those known to have been sent
 * @param trouble how many packets show each kind
 * @param replyTimes nanoseconds, by the server's address and port
 * @param otherReplyTimes those of servers beyond the limit on tracks
 * @param byPort counts of packets, for grids of whole seconds only
 * @param failures how the replies from each port failed, among the packets that are kept
 * @param failedReplies what those said; it goes on growing with the index
 */
public record PacketTracks(
    RowTrack bytes,
    RowTrack bytesIn,
    RowTrack bytesOut,
    Map<TcpTrouble, RowTrack> trouble,
    Map<String, DistributionTrack> replyTimes,
    DistributionTrack otherReplyTimes,
    Map<PortSignal, RowTrack> byPort,
    Map<Integer, List<ReplyFailure>> failures,
    Map<Integer, FailedReplies> failedReplies) {}
