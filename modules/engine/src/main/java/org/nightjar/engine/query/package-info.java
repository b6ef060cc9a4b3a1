/** Asking logs for some of their records: rules, and the table of the records that pass them. */
@NullMarked
package org.nightjar.engine.query;

import org.jspecify.annotations.NullMarked;
