/** Receives log lines over the network. */
@NullMarked
package org.nightjar.recorder.listen;

import org.jspecify.annotations.NullMarked;
