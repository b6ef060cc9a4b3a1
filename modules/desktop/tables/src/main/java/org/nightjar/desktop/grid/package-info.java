/**
 * How a module adds a table to every workspace: it registers a {@link
 * org.nightjar.desktop.grid.TableKind}. All calls are on the event thread unless they say
 * otherwise.
 */
@NullMarked
package org.nightjar.desktop.grid;

import org.jspecify.annotations.NullMarked;
