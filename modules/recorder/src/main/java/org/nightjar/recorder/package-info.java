/**
 * Samples threads, captures packets and follows logs into a recording folder. Start at {@link
 * org.nightjar.recorder.Recorder}.
 */
@NullMarked
package org.nightjar.recorder;

import org.jspecify.annotations.NullMarked;
