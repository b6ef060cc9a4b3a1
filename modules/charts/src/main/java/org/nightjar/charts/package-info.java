/** The timeline: JFreeChart panels on one time axis, for the screen and for export. */
@NullMarked
package org.nightjar.charts;

import org.jspecify.annotations.NullMarked;
