package org.nightjar.engine.threads;

/** A port on which a watched process listened at some time, on any of its addresses. */
public record ProcessPort(long pid, boolean udp, int port) {}
