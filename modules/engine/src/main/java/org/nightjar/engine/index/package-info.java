/** Compact lists of numbers that one thread extends while others read snapshots of them. */
@NullMarked
package org.nightjar.engine.index;

import org.jspecify.annotations.NullMarked;
