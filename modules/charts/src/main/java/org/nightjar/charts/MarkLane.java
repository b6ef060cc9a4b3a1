package org.nightjar.charts;

import java.awt.Color;
import java.awt.FontMetrics;
import java.awt.Graphics2D;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The lane above the panels: a bar for each mark in view, and a flag for as many as have room. */
public final class MarkLane {
  private record Bar(TimeMark mark, int left, int right) {}

  private record Flag(TimeMark mark, int left, int right, String text) {}

  public static final int HEIGHT = 22;

  private static final int FLAG_TOP = 3;
  private static final int FLAG_HEIGHT = 15;
  private static final int BAR_HEIGHT = 3;
  private static final int PADDING = 4;
  private static final int WIDEST_FLAG = 340;
  private static final int NARROWEST_FLAG = 16;

  private final List<Bar> bars = new ArrayList<>();
  private final List<Flag> flags = new ArrayList<>();

  /** Where marks collide, those that come first get the flags. */
  public MarkLane(
      List<TimeMark> marks,
      Function<TimeMark, String> words,
      TimeScale scale,
      FontMetrics metrics) {
    BitSet covered = new BitSet();
    BitSet poles = new BitSet();
    for (TimeMark mark : marks) {
      int left = Math.min(scale.xOf(mark.when().start()), scale.right() - BAR_HEIGHT);
      Bar bar = new Bar(mark, left, Math.max(scale.xOf(mark.when().end()), left + BAR_HEIGHT));
      if (!scale.shows(mark.when())) {
        continue;
      }
      if (!poles.get(left) || covered.nextClearBit(left) < bar.right) {
        poles.set(left);
        covered.set(left, bar.right);
        bars.add(bar);
      }
    }
    BitSet taken = new BitSet();
    taken.set(0, scale.left());
    taken.set(scale.right() + TimeScale.RIGHT_MARGIN);
    bars.forEach(bar -> raiseFlag(bar, words.apply(bar.mark), metrics, taken));
  }

  /** As many lanes as give each mark room for its bar and its flag. The last takes what is left. */
  static List<MarkLane> stacked(
      List<TimeMark> marks,
      Function<TimeMark, String> words,
      TimeScale scale,
      FontMetrics metrics,
      int most) {
    List<MarkLane> lanes = new ArrayList<>();
    for (List<TimeMark> waiting = marks; !waiting.isEmpty(); ) {
      List<TimeMark> here = new ArrayList<>();
      List<TimeMark> later = new ArrayList<>();
      BitSet taken = new BitSet();
      for (TimeMark mark : waiting) {
        int pole = scale.xOf(mark.when().start());
        int flag = flagWidth(words.apply(mark), metrics) + PADDING;
        boolean backwards = pole + flag > scale.right() + TimeScale.RIGHT_MARGIN;
        int left = backwards ? Math.max(0, pole - flag) : pole;
        int right = Math.max(scale.xOf(mark.when().end()), pole + flag);
        if (lanes.size() == most - 1 || taken.get(left, right).isEmpty()) {
          taken.set(left, right);
          here.add(mark);
        } else {
          later.add(mark);
        }
      }
      lanes.add(new MarkLane(here, words, scale, metrics));
      waiting = later;
    }
    return lanes;
  }

  private static int flagWidth(String words, FontMetrics metrics) {
    return Math.min(WIDEST_FLAG, metrics.stringWidth(words) + 2 * PADDING);
  }

  /** From the first free place on its bar: to the right, or if that is tighter, to the left. */
  private void raiseFlag(Bar bar, String words, FontMetrics metrics, BitSet taken) {
    int free = taken.nextClearBit(bar.left);
    int pole = free == bar.left ? free : free + 2;
    if (pole >= bar.right || taken.get(pole)) {
      return;
    }
    int wanted = flagWidth(words, metrics);
    int after = taken.nextSetBit(pole) - pole - 2;
    int before = pole - taken.previousSetBit(pole) - 2;
    boolean backwards = after < wanted && before > after;
    int room = Math.min(wanted, backwards ? before : after);
    if (room >= Math.min(wanted, NARROWEST_FLAG)) {
      String text = Labels.fit(words, metrics, room - 2 * PADDING);
      int width = metrics.stringWidth(text) + 2 * PADDING;
      int left = backwards ? pole + BAR_HEIGHT - width : pole;
      taken.set(left, left + width);
      flags.add(new Flag(bar.mark, left, left + width, text));
    }
  }

  /** The flag at a place, or else the shortest bar. */
  public Optional<TimeMark> markAt(int x) {
    return flags.stream()
        .filter(flag -> x >= flag.left && x < flag.right)
        .map(Flag::mark)
        .findFirst()
        .or(
            () ->
                bars.stream()
                    .filter(bar -> x >= bar.left - 2 && x < bar.right + 2)
                    .min(Comparator.comparingInt(bar -> bar.right - bar.left))
                    .map(Bar::mark));
  }

  /** The flag of {@code chosen} is filled in full colour. */
  public void paint(Graphics2D graphics, Theme theme, int top, @Nullable TimeMark chosen) {
    for (int i = bars.size() - 1; i >= 0; i--) {
      Bar bar = bars.get(i);
      graphics.setColor(theme.mark(bar.mark.kind()));
      graphics.fillRect(bar.left, top + FLAG_TOP + FLAG_HEIGHT, bar.right - bar.left, BAR_HEIGHT);
    }
    graphics.setFont(Theme.FONT);
    for (Flag flag : flags) {
      Color color = theme.mark(flag.mark.kind());
      boolean filled = flag.mark.equals(chosen);
      graphics.setColor(filled ? color : Theme.mix(color, theme.background(), 0.8));
      graphics.fillRect(flag.left, top + FLAG_TOP, flag.right - flag.left, FLAG_HEIGHT);
      graphics.setColor(filled ? theme.background() : theme.text());
      graphics.drawString(flag.text, flag.left + PADDING, top + FLAG_TOP + 11);
    }
  }
}
