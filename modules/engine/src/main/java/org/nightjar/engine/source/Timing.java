package org.nightjar.engine.source;

import java.time.ZoneId;
import org.jspecify.annotations.Nullable;

/** The {@link ReadOptions} that apply to one input. */
public record Timing(ZoneId zone, long shift, @Nullable Integer year) {}
