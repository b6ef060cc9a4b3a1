package org.nightjar.system;

import java.io.IOException;
import java.util.List;
import java.util.Optional;

/** The processes that this user can see. */
public interface Processes {
  /** By pid, without the kernel's own threads. */
  List<ProcessInfo> list() throws IOException;

  /** The process with this id or, given the id of a thread, the process that it belongs to. */
  Optional<ProcessInfo> find(int id);

  /** A command that will outlive this process and its terminal. */
  ProcessBuilder detached(List<String> words);

  /** Starts looking for the descendants of a process. */
  Descendants descendantsOf(int pid);

  /** A family of processes. A member stays one when its parent ends. */
  interface Descendants {
    /** The members that were not there at the last call, parents first. */
    List<Integer> findNew() throws IOException;
  }
}
