package org.nightjar.engine.findings.detect;

import java.util.List;

/** Looks for one kind of trouble. List a new one in {@link Detectors}. */
interface Detector {
  List<Observation> examine(Scene scene);

  /** One that looks at a thread or pool at a time, so that only its series need be in memory. */
  interface OfThreads {
    /** {@code earlier} has what the detectors before this one saw in the same family. */
    List<Observation> examine(ThreadFamily family, List<Observation> earlier, Scene scene);
  }
}
