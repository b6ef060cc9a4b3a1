/** The machine on Linux, through /proc and the C library. */
@NullMarked
package org.nightjar.system.linux;

import org.jspecify.annotations.NullMarked;
