package org.nightjar.desktop.tables;

import java.util.List;
import org.nightjar.desktop.grid.Marker;
import org.nightjar.engine.table.Column;
import org.nightjar.engine.table.View;

/** What the grid shows. */
record GridContent(View view, List<Column> columns, List<Column> hiddenColumns, Marker marker) {}
