package org.nightjar.system.capture;

import com.sun.jna.Memory;
import com.sun.jna.NativeLong;
import com.sun.jna.Platform;
import com.sun.jna.Pointer;
import java.io.IOException;
import java.lang.reflect.Field;
import java.util.Objects;
import org.nightjar.system.Jna;
import org.nightjar.system.Libc;
import org.pcap4j.core.PcapDumper;
import org.pcap4j.core.PcapNativeException;
import org.pcap4j.core.Pcaps;
import org.pcap4j.packet.namednumber.DataLinkType;

/** Loading libpcap, and putting its errors into words. */
public final class Libpcap {
  private static final int LINUX_SLL2 = 276;

  private Libpcap() {}

  public static void load() throws IOException {
    load(
        "Capturing packets needs libpcap, which is not installed; on Debian or Ubuntu, run: sudo"
            + " apt-get install libpcap0.8");
  }

  public static void load(String adviceIfMissing) throws IOException {
    Jna.load();
    try {
      Pcaps.libVersion();
    } catch (LinkageError e) {
      throw new IOException(adviceIfMissing, e);
    }
  }

  /** The link type for {@link Interfaces#ANY}: it names each packet's interface and direction. */
  static DataLinkType cookedLinkType() {
    return DataLinkType.getInstance(LINUX_SLL2);
  }

  /**
   * Whether any write has failed. libpcap then discards packets in silence and flushes succeed, so
   * only its stdio stream can tell, which pcap4j keeps to itself.
   */
  static boolean hasFailed(PcapDumper dumper) {
    if (Platform.isWindows()) {
      // Npcap has a C library of its own. There a failure shows as a file that stands still.
      return false;
    }
    return Libc.INSTANCE.ferror(streamOf(dumper)) != 0;
  }

  /**
   * Replaces stdio's buffer, which costs a system call for every few packets. The new one must
   * outlive the dumper.
   */
  static void useBuffer(PcapDumper dumper, Memory buffer) {
    if (!Platform.isWindows()) {
      Libc.INSTANCE.setbuffer(streamOf(dumper), buffer, new NativeLong(buffer.size()));
    }
  }

  private static Pointer streamOf(PcapDumper dumper) {
    try {
      Field stream = PcapDumper.class.getDeclaredField("dumper");
      stream.setAccessible(true);
      return (Pointer) stream.get(dumper);
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("This version of pcap4j has another PcapDumper.", e);
    }
  }

  /** libpcap's own words, without those that pcap4j puts before them. */
  public static String reason(PcapNativeException error) {
    String reason = Objects.requireNonNullElse(error.getMessage(), "");
    if (reason.isEmpty()) {
      return "libpcap failed with code " + error.getReturnCode();
    }
    return reason.replaceFirst("^Error occurr?ed( in \\w+)?: ", "").replaceFirst("\\.$", "");
  }
}
