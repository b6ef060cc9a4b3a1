package org.nightjar.engine.time;

import static java.nio.charset.StandardCharsets.UTF_8;

/** The names of months and weekdays, whole or cut to three letters or more, in any letter case. */
final class CalendarNames {
  private static final String[] MONTHS =
      "january february march april may june july august september october november december"
          .split(" ", -1);
  private static final String[] WEEKDAYS =
      "monday tuesday wednesday thursday friday saturday sunday".split(" ", -1);

  /** Kept here because the JDK's locale data takes longer to load than most logs. */
  private static final class OtherLanguages {
    private static final String TABLE =
        """
        januar februar märz april mai juni juli august september oktober november dezember
        jänner feber mrz april mei juni juli augustus september oktober november desember
        januari februari maart april maj juni juli augusti september oktober november december
        januari februari mrt april mei juni juli agustus september oktober november desember
        janvier février mars avril mai juin juillet août septembre octobre novembre décembre
        enero febrero marzo abril mayo junio julio agosto septiembre octubre noviembre diciembre
        gennaio febbraio marzo aprile maggio giugno luglio agosto settembre ottobre novembre dicembre
        janeiro fevereiro março abril maio junho julho agosto setembro outubro novembro dezembro
        stycznia lutego marca kwietnia maja czerwca lipca sierpnia września października listopada grudnia
        ocak şubat mart nisan mayıs haziran temmuz ağustos eylül ekim kasım aralık
        ocak Şubat mart nisan mayıs haziran temmuz ağustos eylül ekim kasım aralık
        января февраля марта апреля мая июня июля августа сентября октября ноября декабря
        январь февраль март апрель май июнь июль август сентябрь октябрь ноябрь декабрь
        Январь Февраль Март Апрель Май Июнь Июль Август Сентябрь Октябрь Ноябрь Декабрь
        1月 2月 3月 4月 5月 6月 7月 8月 9月 10月 11月 12月
        1월 2월 3월 4월 5월 6월 7월 8월 9월 10월 11월 12월
        """;
    static final byte[][] NAMES;

    static {
      String[] names = TABLE.strip().replace('\n', ' ').split(" ", -1);
      NAMES = new byte[names.length][];
      for (int i = 0; i < names.length; i++) {
        NAMES[i] = names[i].getBytes(UTF_8);
      }
    }

    static int month(byte[] bytes, int at, int end) {
      for (int i = 0; i < NAMES.length; i++) {
        byte[] name = NAMES[i];
        boolean same = end - at <= name.length;
        for (int k = 0; same && k < end - at; k++) {
          same = name[k] == (Ascii.isLetter(bytes[at + k]) ? bytes[at + k] | 0x20 : bytes[at + k]);
        }
        if (same) {
          return i % MONTHS.length + 1;
        }
      }
      return -1;
    }
  }

  private CalendarNames() {}

  /** The index after a name in any script, or after the likes of {@code 3月}. */
  static int afterName(byte[] bytes, int at, int limit) {
    int end = Math.min(Ascii.afterDigits(bytes, at, limit), at + 2);
    if (end > at && Ascii.at(bytes, end, limit) >= 0) {
      return at;
    }
    while (end < limit && (bytes[end] < 0 || Ascii.isLetter(bytes[end]))) {
      end++;
    }
    return end;
  }

  /** From 1, or -1. */
  static int month(byte[] bytes, int at, int end) {
    if (end - at < 3) {
      return -1;
    }
    int english = indexIn(MONTHS, bytes, at, end);
    return english >= 0 ? english + 1 : OtherLanguages.month(bytes, at, end);
  }

  /** The index after an English weekday and its comma and spaces, or {@code at}. */
  static int afterWeekday(byte[] bytes, int at, int limit) {
    int end = Ascii.afterLetters(bytes, at, limit);
    if (end - at < 3 || indexIn(WEEKDAYS, bytes, at, end) < 0) {
      return at;
    }
    return Ascii.afterBlanks(bytes, Ascii.at(bytes, end, limit) == ',' ? end + 1 : end, limit);
  }

  private static int indexIn(String[] names, byte[] bytes, int at, int end) {
    for (int i = 0; i < names.length; i++) {
      if (Ascii.begins(names[i], bytes, at, end)) {
        return i;
      }
    }
    return -1;
  }
}
