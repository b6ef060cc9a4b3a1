/** The timeline on the screen: drawing it, selecting and zooming on it, and exporting it. */
@NullMarked
package org.nightjar.desktop.timeline;

import org.jspecify.annotations.NullMarked;
