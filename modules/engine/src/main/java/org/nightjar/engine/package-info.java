/** What every part of the engine shares: its two kinds of failure, and cancelling. */
@NullMarked
package org.nightjar.engine;

import org.jspecify.annotations.NullMarked;
