/**
 * Tracks: quantities over time, read as a fixed number of buckets so that drawing costs by the
 * pixel.
 */
@NullMarked
package org.nightjar.engine.track;

import org.jspecify.annotations.NullMarked;
