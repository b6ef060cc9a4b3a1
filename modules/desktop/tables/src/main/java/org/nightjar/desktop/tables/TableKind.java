package org.nightjar.desktop.tables;

import java.util.function.Supplier;
import javax.swing.JComboBox;
import org.jspecify.annotations.Nullable;
import org.nightjar.engine.source.Source;
import org.nightjar.engine.table.BrowsableTable;

/**
 * One tab of a workspace's tables.
 *
 * @param source the tab appears once the workspace has a source of this kind
 * @param filter a chooser whose first item keeps every row
 * @param table makes the table as the sources and the filter now are
 */
record TableKind(
    String title,
    Class<? extends Source> source,
    @Nullable JComboBox<?> filter,
    Supplier<BrowsableTable> table) {}
