/** Starting the recorder as a process of its own, and stopping it. */
@NullMarked
package org.nightjar.desktop.record;

import org.jspecify.annotations.NullMarked;
