package org.nightjar.desktop.packets;

import java.awt.BorderLayout;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import javax.swing.BorderFactory;
import javax.swing.JComponent;
import javax.swing.JPanel;
import javax.swing.JPopupMenu;
import javax.swing.SwingUtilities;
import org.nightjar.desktop.api.Link;
import org.nightjar.desktop.api.WorkspaceModel;
import org.nightjar.desktop.grid.Row;
import org.nightjar.desktop.grid.RowLook;
import org.nightjar.desktop.grid.TableHost;
import org.nightjar.desktop.grid.TableTab;
import org.nightjar.engine.packets.Decoding;
import org.nightjar.engine.packets.DecodingChoice;
import org.nightjar.engine.packets.DisplayFilters;
import org.nightjar.engine.packets.FilterResults;
import org.nightjar.engine.packets.LoadedDecoding;
import org.nightjar.engine.packets.PacketSource;
import org.nightjar.engine.packets.PacketTable;
import org.nightjar.engine.packets.PacketTree;
import org.nightjar.engine.packets.ZonedFilter;
import org.nightjar.engine.saved.Saved;
import org.nightjar.engine.table.BrowsableTable;
import org.nightjar.engine.table.Column;
import org.nightjar.engine.table.Details;

/** The packet list of one workspace: its filter, columns, colours and decoding. */
final class PacketsTab implements TableTab {
  private static final String KEY = "packets";

  private final TableHost host;
  private final PacketColumns columns;
  private final Colouring colouring;
  private final DecodingWatch watch;
  private final Redecoding redecoding;
  private final DecodingProblem problem = new DecodingProblem("Packets.decodingProblem");
  private final FieldCharts charts;
  private final FilterBox box;
  private final PacketDetails details;
  private final PacketMenus menus;
  private final List<Runnable> listeners = new ArrayList<>();
  private final PacketNavigation navigation;
  private FilterResults results = new FilterResults(ZonedFilter.NONE);
  private String wantedFilter;
  private String offeredFilter;
  private boolean askIfUnused;

  PacketsTab(TableHost host) {
    this.host = host;
    this.columns = new PacketColumns(host::lookChanged);
    this.colouring = new Colouring(host::lookChanged);
    this.watch = new DecodingWatch(this::useLoaded, host.model()::notice);
    this.redecoding = new Redecoding(host, this::searchAgain);
    this.charts = new FieldCharts(host.model());
    this.box = new FilterBox(watch::loaded, this::filterBy);
    this.navigation = new PacketNavigation(host, this);
    this.menus = new PacketMenus(this, host, columns, colouring, charts);
    this.details = new PacketDetails(menus::fillFieldMenu, navigation::goToPacket);
    host.bind("ctrl F", box::focus);
    host.bind("ctrl SLASH", box::focus);
    host.bind("ctrl G", navigation::askForPacket);
    host.bind("ctrl T", navigation::followCurrent);
    host.bind("ctrl shift U", this::askForDecoding);
    host.bind("ctrl S", () -> PacketSaving.saveShown(host, this));
    host.model().on(WorkspaceModel.Change.DISPLAY_ZONE, this::searchAgain);
    new PacketLinks(host, this, box::apply).serve();

    Saved saved = host.model().saved().get(KEY);
    wantedFilter = saved.text("filter").orElse("");
    offeredFilter = saved.text("offeredFilter").orElse("");
    if (DisplayFilters.check(wantedFilter, Decoding.PLAIN).isEmpty()) {
      results = new FilterResults(zoned(wantedFilter));
    }
    box.restore(wantedFilter);
    watch.choose(DecodingChoice.from(saved));
  }

  PacketNavigation navigation() {
    return navigation;
  }

  List<PacketSource> captures() {
    return host.model().data().sources(PacketSource.class);
  }

  @Override
  public BrowsableTable table() {
    return new PacketTable(
        captures(),
        results,
        columns.shown(),
        colouring.filters().stream().map(this::zoned).toList());
  }

  @Override
  public String rowNoun() {
    return "packet";
  }

  @Override
  public List<Column> hiddenColumns() {
    return List.of(PacketTable.COLOURING);
  }

  @Override
  public RowLook look(Row row) {
    return colouring.look(Integer.parseInt(row.text(PacketTable.COLOURING.name())));
  }

  @Override
  public Optional<JComponent> bar() {
    JPanel bar = new JPanel(new BorderLayout(8, 0));
    bar.setBorder(BorderFactory.createEmptyBorder(5, 8, 5, 0));
    bar.add(box, BorderLayout.CENTER);
    JPanel top = new JPanel(new BorderLayout());
    top.add(menus.buttons(), BorderLayout.NORTH);
    bar.add(top, BorderLayout.EAST);
    problem.setBorder(BorderFactory.createEmptyBorder(5, 6, 0, 8));
    bar.add(problem, BorderLayout.SOUTH);
    return Optional.of(bar);
  }

  @Override
  public Optional<JComponent> detailsPane() {
    return Optional.of(details);
  }

  @Override
  public double rowsShare() {
    return 0.72;
  }

  @Override
  public void showDetails(Optional<Details> shown) {
    details.show(shown.map(PacketTree.class::cast).orElse(PacketDetails.NOTHING));
  }

  @Override
  public void fillRowMenu(JPopupMenu menu, Row row, Column column) {
    menus.fillRowMenu(menu, row, column);
  }

  @Override
  public void fillHeadingMenu(JPopupMenu menu, Column column) {
    columns.fillMenu(menu, column);
  }

  @Override
  public void activate(Row row) {
    navigation.goToPartner();
  }

  @Override
  public boolean isFiltered() {
    return !filter().isEmpty();
  }

  ZonedFilter filter() {
    return results.filter();
  }

  private ZonedFilter zoned(String text) {
    return new ZonedFilter(text, host.model().displayZone());
  }

  @Override
  public void clearFilter() {
    box.apply("");
  }

  @Override
  public List<Link> links(Row row) {
    return row.time().stream().<Link>mapToObj(Link.LogsAround::new).toList();
  }

  @Override
  public Runnable rememberFilter() {
    String text = filter().text();
    return () -> box.apply(text);
  }

  /** Puts a filter in the box and applies it. */
  void apply(String text) {
    box.apply(text);
    host.toFront();
  }

  /** Puts a filter in the box, to be edited. */
  void prepare(String text) {
    box.prepare(text);
  }

  private void filterBy(String text) {
    wantedFilter = text;
    save();
    if (!text.equals(filter().text())) {
      host.model().tell("");
      searchFor(text);
    }
  }

  private void searchFor(String text) {
    results.close();
    results = new FilterResults(zoned(text));
    host.filterChanged();
    listeners.forEach(Runnable::run);
  }

  /** A filter waits while the definitions lack one of its fields. */
  private void searchAgain() {
    searchFor(DisplayFilters.check(wantedFilter, decoding()).isEmpty() ? wantedFilter : "");
  }

  private void save() {
    Saved filters = Saved.EMPTY.with("filter", wantedFilter).with("offeredFilter", offeredFilter);
    host.model().saved().put(KEY, watch.choice().savedIn(filters));
  }

  /** That of the chosen finding. It is saved, so that reopening does not offer it again. */
  String offeredFilter() {
    return offeredFilter;
  }

  void noteOffered(String text) {
    if (!text.equals(offeredFilter)) {
      offeredFilter = text;
      save();
    }
  }

  /** Tells of each change of the filter or the decoding. */
  void onChange(Runnable listener) {
    listeners.add(listener);
  }

  Decoding decoding() {
    return redecoding.decoding();
  }

  DecodingChoice decodingChoice() {
    return watch.choice();
  }

  void askForDecoding() {
    DecodeAsDialog.ask(watch.choice(), details.packet().portRule()).ifPresent(this::decodeWith);
  }

  void decodeWith(DecodingChoice chosen) {
    watch.choose(chosen);
    save();
  }

  void addDefinitions(List<Path> files) {
    host.toFront();
    askIfUnused = true;
    decodeWith(watch.choice().plusSchemas(files));
  }

  private void useLoaded() {
    LoadedDecoding loaded = watch.loaded();
    problem.show(loaded.problems());
    if (!loaded.decoding().equals(decoding())) {
      redecoding.decodeWith(loaded.decoding());
      columns.decodeWith(loaded);
      colouring.keepValid(decoding());
      charts.decodeWith(decoding());
      box.checkAgain();
      searchAgain();
    }
    boolean unused = !loaded.fields().definitions().areUsedBy(loaded.choice().rules());
    if (askIfUnused && unused && loaded.problems().isEmpty()) {
      SwingUtilities.invokeLater(this::askForDecoding);
    }
    askIfUnused = false;
  }

  @Override
  public void close() {
    watch.close();
    charts.close();
    results.close();
    navigation.close();
  }
}
