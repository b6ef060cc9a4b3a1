/**
 * Everything that differs by operating system, reached through {@link org.nightjar.system.Machine}.
 * The message of every checked exception is one sentence for the user.
 */
@NullMarked
package org.nightjar.system;

import org.jspecify.annotations.NullMarked;
