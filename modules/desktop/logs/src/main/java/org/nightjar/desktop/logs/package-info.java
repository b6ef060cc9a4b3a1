/** The tabs of log records and of their patterns. */
@NullMarked
package org.nightjar.desktop.logs;

import org.jspecify.annotations.NullMarked;
