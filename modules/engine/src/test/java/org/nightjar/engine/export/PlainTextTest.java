package org.nightjar.engine.export;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class PlainTextTest {
  @Test
  void shorteningKeepsCharactersWhole() {
    assertThat(PlainText.shortened("a🔥b", 2)).isEqualTo("a🔥…");
    assertThat(PlainText.shortened("a🔥b", 3)).isEqualTo("a🔥b");
  }
}
