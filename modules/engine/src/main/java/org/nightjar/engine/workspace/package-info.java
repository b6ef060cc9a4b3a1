/** Opening what the user names, and holding it together as one workspace. */
@NullMarked
package org.nightjar.engine.workspace;

import org.jspecify.annotations.NullMarked;
