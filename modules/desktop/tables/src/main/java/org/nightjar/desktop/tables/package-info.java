/** The tables under the timeline, which page from the engine, and the details of a row. */
@NullMarked
package org.nightjar.desktop.tables;

import org.jspecify.annotations.NullMarked;
