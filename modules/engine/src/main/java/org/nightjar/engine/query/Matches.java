package org.nightjar.engine.query;

import org.nightjar.engine.track.Track;

/**
 * When the records that a search has found were written.
 *
 * @param complete whether it has tested every indexed record
 */
public record Matches(Track count, boolean complete) {}
