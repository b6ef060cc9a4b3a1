/** Numbers in log records, and tracks of them. */
@NullMarked
package org.nightjar.engine.numbers;

import org.jspecify.annotations.NullMarked;
