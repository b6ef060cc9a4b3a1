/** The commands that make and end recordings. */
@NullMarked
package org.nightjar.cli.recording;

import org.jspecify.annotations.NullMarked;
