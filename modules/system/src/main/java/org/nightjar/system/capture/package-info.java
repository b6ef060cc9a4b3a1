/** Interfaces and packet capture: what libpcap does alike on every system. */
@NullMarked
package org.nightjar.system.capture;

import org.jspecify.annotations.NullMarked;
