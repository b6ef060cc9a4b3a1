package org.nightjar.system;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class InvocationTest {
  private static Invocation of(String name, String commandLine) {
    return new Invocation(name, List.of(commandLine.split(" ", -1)));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          java | java -Xmx1g -jar /srv/shop-1.2.3.jar 80 | shop | java SHOP shop-1.2.3.jar sh*p | sho 80 srv
          java | /jdk/bin/java -cp a.jar com.acme.Main x | com.acme.Main | Main /jdk/bin/java | a a.jar acme x
          java | java -p mods -m shop/com.acme.Main | com.acme.Main | Main | mods
          java | java @options Service.java | Service | Service.java | options
          java | java -Dapp=till Till | Till | *-Dapp=till* | -Dapp=till
          python3 | python3 -u /srv/worker.py | worker | worker.py python3 | py python
          sh | sh -c shop | sh | sh | shop
          bash | bash /dev/fd/3 | bash | bash | 3
          tail | tail -f shop.jar | tail | tail | shop shop.jar
          a-very-long-nam | /bin/a-very-long-name | a-very-long-name | a-very-long-nam | a-very
          nginx | nginx: master process | nginx | nginx | master n.inx
          """)
  void answersToTheNamesThatUsersKnowItBy(
      String name, String commandLine, String distinct, String matching, String others) {
    Invocation process = of(name, commandLine);

    assertThat(process.distinctName()).isEqualTo(distinct);
    assertThat((distinct + " " + matching).split(" ", -1))
        .allMatch(wanted -> Invocation.called(wanted).test(process));
    assertThat(others.split(" ", -1)).noneMatch(wanted -> Invocation.called(wanted).test(process));
  }

  @Test
  void processThatHasEndedAnswersToNoName() {
    assertThat(Invocation.called("*").test(new Invocation("shop", List.of()))).isFalse();
  }

  @Test
  void manyStarsDoNotHangOnALongCommandLine() {
    assertThat(Invocation.called("*a*a*a*a*a*a*b").test(of("x", "a".repeat(200_000)))).isFalse();
  }
}
