package org.nightjar.engine.table;

/** The characters of a text from {@code start} up to {@code end}, which deserve attention. */
public record Mark(int start, int end) {}
