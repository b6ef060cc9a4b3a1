package org.nightjar.recording;

/** The user and group that a recording made by root is handed to. */
public record Owner(int uid, int gid) {}
