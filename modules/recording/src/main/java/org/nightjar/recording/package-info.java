/**
 * The recording folder. {@link org.nightjar.recording.RecordingWriter} makes one and {@link
 * org.nightjar.recording.Recording} reads one, also while it grows.
 */
@NullMarked
package org.nightjar.recording;

import org.jspecify.annotations.NullMarked;
