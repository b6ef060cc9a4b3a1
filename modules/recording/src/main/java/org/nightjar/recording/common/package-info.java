/** What the recorder and the engine both need, apart from the recording itself. */
@NullMarked
package org.nightjar.recording.common;

import org.jspecify.annotations.NullMarked;
