/** What a kind of input implements, and what it is given to do so. */
@NullMarked
package org.nightjar.engine.source;

import org.jspecify.annotations.NullMarked;
