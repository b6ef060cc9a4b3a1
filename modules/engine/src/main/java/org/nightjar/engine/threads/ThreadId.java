package org.nightjar.engine.threads;

/** A thread and its latest name. The row for exited threads has tid 0. */
public record ThreadId(long pid, long tid, String name) {
  public boolean isRealThread() {
    return tid != 0;
  }
}
