package org.nightjar.engine.findings;

import java.util.List;
import org.nightjar.engine.time.TimeRange;

/**
 * One thing that was out of the ordinary.
 *
 * @param subject a thread's name, a family such as {@code session-*}, a template or an address
 * @param sentence stands alone, and names no time of day, so it holds in any zone
 */
public record Sign(
    FindingKind kind, TimeRange range, String subject, String sentence, List<Evidence> evidence) {}
