package org.nightjar.desktop.api;

import java.util.HashMap;
import java.util.Map;
import java.util.function.Consumer;
import javax.swing.JPopupMenu;
import org.nightjar.desktop.widgets.Widgets;

/** Takes a {@link Link} from the view that offers it to the view that serves it. */
public final class Links extends Part {
  private final WorkspaceModel model;
  private final Map<Class<?>, Consumer<Link>> servers = new HashMap<>();

  private Links(WorkspaceModel model) {
    this.model = model;
  }

  public static Links of(WorkspaceModel model) {
    return model.part(Links.class, Links::new);
  }

  /** A view calls this as it is created. It then comes to the front and shows what is asked. */
  public <L extends Link> void serve(Class<L> kind, Consumer<L> server) {
    servers.put(kind, link -> server.accept(kind.cast(link)));
    changed();
  }

  /** False while the workspace has no data of the kind that the link leads to. */
  public boolean leadsSomewhere(Link link) {
    return servers.containsKey(link.getClass());
  }

  /** Follows it as one step of the {@link History}. Linked threads are also highlighted. */
  public void follow(Link link) {
    Consumer<Link> server = servers.get(link.getClass());
    if (server != null) {
      History.of(model)
          .step(
              () -> {
                if (link instanceof Link.Threads linked) {
                  Highlight.of(model).set(linked.threads());
                }
                server.accept(link);
              });
    }
  }

  /** Adds an item for the link, if it leads somewhere. */
  public void offer(JPopupMenu menu, Link link) {
    if (leadsSomewhere(link)) {
      menu.add(Widgets.menuItem(link.title(), () -> follow(link)));
    }
  }
}
