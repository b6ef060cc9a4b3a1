/**
 * What the desktop's views are written against. Unless it says otherwise, it is for the event
 * thread.
 */
@NullMarked
package org.nightjar.desktop.api;

import org.jspecify.annotations.NullMarked;
