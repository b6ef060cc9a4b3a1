package org.nightjar.system;

/** An account, with its primary group. */
public record User(String name, int uid, int gid, String home) {}
