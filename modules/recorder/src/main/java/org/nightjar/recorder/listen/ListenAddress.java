package org.nightjar.recorder.listen;

import java.io.IOException;
import java.net.Inet6Address;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.UnknownHostException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.nightjar.recorder.WrongCallException;

/** Socket addresses as {@code [HOST:]PORT}, with an IPv6 address in brackets. */
public final class ListenAddress {
  private static final Pattern FORM =
      Pattern.compile("(?:(\\[[^\\]]+\\]|[^:\\[\\]]+):)?(\\d{1,5})");

  private ListenAddress() {}

  /** Without a host, only this machine can reach it. */
  public static InetSocketAddress parse(String text) throws WrongCallException, IOException {
    Matcher parts = FORM.matcher(text);
    if (!parts.matches() || Integer.parseInt(parts.group(2)) > 65_535) {
      throw new WrongCallException(
          "'"
              + text
              + "' is no address for --listen; write it like 5140, 0.0.0.0:5140 or [::]:5140.");
    }
    String host = parts.group(1);
    try {
      return new InetSocketAddress(
          host == null ? InetAddress.getLoopbackAddress() : InetAddress.getByName(host),
          Integer.parseInt(parts.group(2)));
    } catch (UnknownHostException e) {
      throw new IOException("Cannot listen on " + text + ": there is no such host.", e);
    }
  }

  static String format(InetSocketAddress address) {
    String host = address.getAddress().getHostAddress();
    return (address.getAddress() instanceof Inet6Address ? "[" + host + "]" : host)
        + ":"
        + address.getPort();
  }
}
