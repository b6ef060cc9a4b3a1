package org.nightjar.system.capture;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.pcap4j.core.Pcaps;
import org.pcap4j.packet.namednumber.DataLinkType;

class DirectFeedTest {
  @Test
  void aHandleThatGivesNoCountsIsNoFailure() throws Exception {
    Libpcap.load();
    CaptureRequest request = new CaptureRequest("gone", "", 100);
    try (PacketFeed feed = new DirectFeed(request, Pcaps.openDead(DataLinkType.EN10MB, 100))) {
      assertThat(feed.dropped()).isZero();
    }
  }
}
