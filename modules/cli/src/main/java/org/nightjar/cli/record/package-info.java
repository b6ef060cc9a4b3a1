/** The commands that make and end recordings. */
@NullMarked
package org.nightjar.cli.record;

import org.jspecify.annotations.NullMarked;
