/** The machine on Windows, through Win32 and Npcap. */
@NullMarked
package org.nightjar.system.windows;

import org.jspecify.annotations.NullMarked;
