package org.nightjar.engine.logs;

import java.util.Map;
import java.util.function.Supplier;

/**
 * What is wanted of a log's rows.
 *
 * @param fileOrder whether a log that is not in the order of time stays as it is
 * @param computed columns beyond the log's own, by name
 */
public record LogQuery(
    RecordFilter filter, boolean fileOrder, Map<String, Supplier<CellMaker>> computed) {}
