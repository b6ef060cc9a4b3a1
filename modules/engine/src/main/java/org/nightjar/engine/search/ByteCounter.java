package org.nightjar.engine.search;

import org.jspecify.annotations.Nullable;
import org.nightjar.engine.core.CoreSession;
import org.nightjar.proto.core.Request;
import org.nightjar.proto.core.SearchRequest;

/** Counts in the core, whose vector instructions are several times as fast. For one thread. */
public final class ByteCounter implements AutoCloseable {
  private @Nullable CoreSession core;

  /** How often a byte occurs before {@code end}. */
  public int count(byte wanted, byte[] bytes, int end) {
    if (core == null) {
      core = new CoreSession(warning -> {});
    }
    SearchRequest.Builder count = SearchRequest.newBuilder().setCountByte(wanted & 0xff);
    return core.call(Request.newBuilder().setSearch(count).build(), bytes, 0, end)
        .getSearch()
        .getCount();
  }

  @Override
  public void close() {
    if (core != null) {
      core.close();
    }
  }
}
