/** Reads the thread samples of a recording, also while it grows. */
@NullMarked
package org.nightjar.engine.threads.recorded;

import org.jspecify.annotations.NullMarked;
