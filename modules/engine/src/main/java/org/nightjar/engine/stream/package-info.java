/** Input that can only be read in order, because it is piped or compressed. */
@NullMarked
package org.nightjar.engine.stream;

import org.jspecify.annotations.NullMarked;
