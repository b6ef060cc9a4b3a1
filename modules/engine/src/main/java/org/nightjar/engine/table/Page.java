package org.nightjar.engine.table;

import java.util.List;

/** Some consecutive rows of a table, with one {@link Cells} for each column. */
public record Page(List<Column> columns, List<Cells> cells, int rows) {}
