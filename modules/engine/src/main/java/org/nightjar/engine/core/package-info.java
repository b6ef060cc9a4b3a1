/** The Java face of the C++ core. All JNI is in this package. */
@NullMarked
package org.nightjar.engine.core;

import org.jspecify.annotations.NullMarked;
