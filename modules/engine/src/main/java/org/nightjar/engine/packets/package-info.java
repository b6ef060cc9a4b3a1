/** Captures as tables and tracks. All reading and decoding is the core's. */
@NullMarked
package org.nightjar.engine.packets;

import org.jspecify.annotations.NullMarked;
