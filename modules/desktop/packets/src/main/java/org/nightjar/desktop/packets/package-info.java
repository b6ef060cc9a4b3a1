/** Packets, conversations and protocols in the desktop. All of it runs on the event thread. */
@NullMarked
package org.nightjar.desktop.packets;

import org.jspecify.annotations.NullMarked;
