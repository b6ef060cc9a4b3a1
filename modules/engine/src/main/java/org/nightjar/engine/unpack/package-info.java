/** Input that can only be read in order, because it is piped or compressed. */
@NullMarked
package org.nightjar.engine.unpack;

import org.jspecify.annotations.NullMarked;
