package org.nightjar.system;

/** A running process. The words of its command line are joined by spaces. */
public record ProcessInfo(int pid, String name, String commandLine, String user) {}
