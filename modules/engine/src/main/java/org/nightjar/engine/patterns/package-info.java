/**
 * Groups log messages by template. Each message is reduced to a shape, its words without the plain
 * variables, in one pass over its bytes. The few shapes are then compared, to find the words that
 * are variables too.
 */
@NullMarked
package org.nightjar.engine.patterns;

import org.jspecify.annotations.NullMarked;
