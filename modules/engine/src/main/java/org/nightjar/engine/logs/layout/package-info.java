/** Works out how a log is written, and takes its records apart accordingly. */
@NullMarked
package org.nightjar.engine.logs.layout;

import org.jspecify.annotations.NullMarked;
