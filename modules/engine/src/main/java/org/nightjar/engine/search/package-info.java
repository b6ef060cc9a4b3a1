/** Regular expressions, matched in linear time by RE2 in the core. */
@NullMarked
package org.nightjar.engine.search;

import org.jspecify.annotations.NullMarked;
