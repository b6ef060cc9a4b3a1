package org.nightjar.engine.logs;

import java.util.function.Supplier;
import org.nightjar.engine.source.Timing;

/**
 * A log whose layout is known.
 *
 * @param name the path that the user gave, or that the recorder followed
 * @param times makes what one pass needs to time its lines
 */
record Log(
    String name, LogBytes bytes, LogLayout layout, Supplier<LineTimes> times, Timing timing) {}
