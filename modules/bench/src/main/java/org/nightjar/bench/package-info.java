/** Benchmarks, each beside the thing it claims to beat. */
@NullMarked
package org.nightjar.bench;

import org.jspecify.annotations.NullMarked;
