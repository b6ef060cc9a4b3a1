package org.nightjar.charts;

import org.nightjar.engine.workspace.Workspace;

/** A second run, drawn dashed over the first as if both had started together. */
public record OtherRun(String name, Workspace workspace) {
  /** What the dashed lines or a heat map's extra rows are, in words that are safe to draw. */
  String explanation(CpuView cpu) {
    String how = cpu.style() == CpuView.Style.HEAT ? PanelRequest.OTHER_RUN : "dashed";
    return how + ": " + Labels.plain(name) + ", aligned at its start";
  }
}
