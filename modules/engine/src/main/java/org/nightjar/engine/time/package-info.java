/** Time as epoch nanoseconds: reading it from bytes, placing it in a zone and showing it. */
@NullMarked
package org.nightjar.engine.time;

import org.jspecify.annotations.NullMarked;
