/** Follows log files across rotation. */
@NullMarked
package org.nightjar.recorder.logs;

import org.jspecify.annotations.NullMarked;
