/** The window: starting up, opening workspaces, and the frame that their views sit in. */
@NullMarked
package org.nightjar.desktop.shell;

import org.jspecify.annotations.NullMarked;
