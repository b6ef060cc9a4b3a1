package org.nightjar.desktop.shell;

import java.util.Optional;
import org.nightjar.desktop.api.Findings;
import org.nightjar.desktop.widgets.Background;
import org.nightjar.engine.align.Aligner;
import org.nightjar.engine.align.Alignment;
import org.nightjar.engine.source.ReadOptions;
import org.nightjar.engine.source.Source;
import org.nightjar.engine.workspace.Workspace;

/** Tells when a workspace's sources lie apart in time, and mends that at a click. */
final class AlignmentOffer {
  private final OpenWorkspace model;
  private final Background<Optional<Alignment>> aligning;
  private int sourcesSeen;

  AlignmentOffer(OpenWorkspace model, Notices notices) {
    this.model = model;
    aligning =
        new Background<>(
            found ->
                found.ifPresent(
                    alignment ->
                        notices.offer(
                            alignment.problem(), alignment.remedy(), () -> apply(alignment))),
            model::notice);
  }

  void lookOnceLoaded() {
    Workspace data = model.data();
    int sources = data.sources(Source.class).size();
    if (sources != sourcesSeen && !model.isLoading() && !model.isCancelled() && !model.isLive()) {
      sourcesSeen = sources;
      aligning.replace(cancellation -> Aligner.of(data));
    }
  }

  private void apply(Alignment alignment) {
    model.zoomTo(null);
    if (model.selection().isEmpty()) {
      Findings.of(model).chooseFirstOnceExamined();
    }
    model.retime(model.setup().options().overruledBy(alignment.applyTo(ReadOptions.DEFAULT)));
  }
}
