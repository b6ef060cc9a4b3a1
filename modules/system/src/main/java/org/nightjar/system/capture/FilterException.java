package org.nightjar.system.capture;

/** A BPF filter that does not compile. */
public final class FilterException extends Exception {
  private static final long serialVersionUID = 1;

  public FilterException(String filter, String reason) {
    super(
        "The capture filter \""
            + filter
            + "\" is not valid ("
            + reason
            + "); write it as for tcpdump, such as \"tcp port 8080\".");
  }
}
