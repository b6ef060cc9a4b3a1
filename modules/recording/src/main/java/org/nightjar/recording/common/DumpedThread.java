package org.nightjar.recording.common;

import java.util.List;

/**
 * One thread of a JVM's thread dump.
 *
 * @param nid the system's id of the thread, as the JVM sees it: in a container, the id inside
 * @param state such as {@code RUNNABLE} or {@code BLOCKED (on object monitor)}; empty for the JVM's
 *     own threads
 * @param cpuNs its CPU time so far, or -1 if the JVM is too old to tell
 * @param ageNs how long ago it began, or -1 likewise
 * @param frames innermost first, such as {@code Shop.main(Shop.java:17)}. A line that starts with
 *     "- " tells of a lock in the frame before it.
 */
public record DumpedThread(
    String name, int nid, String state, long cpuNs, long ageNs, List<String> frames) {}
