/** Tables: typed columns, read in one pass for commands or by the page for the desktop. */
@NullMarked
package org.nightjar.engine.table;

import org.jspecify.annotations.NullMarked;
