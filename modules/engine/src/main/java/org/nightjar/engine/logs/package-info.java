/** Logs: finding their timestamps, splitting them into records, and indexing those. */
@NullMarked
package org.nightjar.engine.logs;

import org.jspecify.annotations.NullMarked;
