/** The commands. Each parses its options, calls the engine and prints. */
@NullMarked
package org.nightjar.cli;

import org.jspecify.annotations.NullMarked;
