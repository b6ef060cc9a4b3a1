package org.nightjar.engine.export;

import java.io.IOException;
import java.io.OutputStream;
import org.nightjar.engine.table.Page;

/** Tab-separated values without a header, one row per line. */
final class TsvWriter implements PageWriter {
  private final SpelledPage spelled;
  private final OutputStream out;

  TsvWriter(Spelling spelling, OutputStream out) {
    this.spelled = new SpelledPage(spelling, /* keepingLastLines= */ false);
    this.out = out;
  }

  @Override
  public void write(Page page) throws IOException {
    spelled.spell(page);
    out.write(spelled.bytes(), 0, spelled.length());
  }

  @Override
  public void flush() throws IOException {
    out.flush();
  }
}
