/** The components, dialogs and background work that views share. They know of no workspace. */
@NullMarked
package org.nightjar.desktop.widgets;

import org.jspecify.annotations.NullMarked;
