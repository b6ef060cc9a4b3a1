/** Per-thread CPU time: samples from recordings and CSV, as tables and tracks. */
@NullMarked
package org.nightjar.engine.threads;

import org.jspecify.annotations.NullMarked;
