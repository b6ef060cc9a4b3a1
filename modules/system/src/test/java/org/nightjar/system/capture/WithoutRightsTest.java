package org.nightjar.system.capture;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.net.InetAddress;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.nightjar.system.Machine;

class WithoutRightsTest {
  /** Prints why this user may not capture. */
  public static void main(String[] arguments) throws IOException {
    System.out.print(Machine.local().captureRights().obstacle().orElse(""));
  }

  @Test
  void listsLoopbackAndAny() throws IOException {
    List<InterfaceInfo> interfaces = Machine.local().interfaces().list();

    InterfaceInfo loopback =
        interfaces.stream().filter(InterfaceInfo::loopback).findFirst().orElseThrow();
    assertThat(loopback.index()).isEqualTo(1);
    assertThat(loopback.addresses()).contains(InetAddress.getLoopbackAddress());
    assertThat(interfaces).map(InterfaceInfo::name).contains("any").doesNotContain("nflog");
  }

  @Test
  void checksFiltersForTheLinkType() throws IOException {
    CaptureFilters filters = Machine.local().captureFilters();

    assertThatCode(() -> filters.check("eth0", "")).doesNotThrowAnyException();
    assertThatCode(() -> filters.check("eth0", "ether broadcast")).doesNotThrowAnyException();
    assertThatCode(() -> filters.check("any", "inbound and tcp")).doesNotThrowAnyException();
    assertThatThrownBy(() -> filters.check("any", "ether broadcast"))
        .isInstanceOf(FilterException.class);
    assertThatThrownBy(() -> filters.check("eth0", "tcp port"))
        .hasMessageStartingWith("The capture filter \"tcp port\" is not valid (");
  }

  @Test
  void missingLibpcapIsASentence() throws IOException {
    Process java =
        new ProcessBuilder(
                System.getProperty("java.home") + "/bin/java",
                "-Dorg.pcap4j.core.pcapLibName=absent",
                "-cp",
                System.getProperty("java.class.path"),
                WithoutRightsTest.class.getName())
            .start();

    assertThat(java.inputReader().readLine()).startsWith("Capturing packets needs libpcap");
  }
}
