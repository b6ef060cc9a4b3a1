package org.nightjar.desktop.shell;

import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.netbeans.spi.sendopts.Arg;
import org.netbeans.spi.sendopts.ArgsProcessor;
import org.netbeans.spi.sendopts.Description;
import org.netbeans.spi.sendopts.Env;
import org.nightjar.desktop.api.Workspaces;
import org.nightjar.desktop.widgets.Messages;
import org.nightjar.engine.InputException;
import org.nightjar.engine.source.ReadOptions;
import org.nightjar.engine.workspace.Wildcards;

/** The desktop's command line, of this start or of a later one that hands its files over. */
public final class Arguments implements ArgsProcessor {
  @Arg(longName = "open", implicit = true)
  @Description(shortDescription = "files and recording folders to open together")
  public String @Nullable [] inputs;

  @Override
  public void process(Env env) {
    Path folder = env.getCurrentDirectory().toPath();
    try {
      List<Path> paths =
          Arrays.stream(Objects.requireNonNullElse(inputs, new String[0]))
              .flatMap(input -> Wildcards.expand(folder, input).stream())
              .toList();
      if (!paths.isEmpty()) {
        Startup.whenShowing(() -> Workspaces.get().open(paths, ReadOptions.DEFAULT));
      }
    } catch (InputException e) {
      Startup.whenShowing(
          () -> {
            WorkspaceTabs.changed();
            Messages.show("Cannot Open", Messages.sentence(e));
          });
    }
  }
}
