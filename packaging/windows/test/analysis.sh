# shellcheck shell=bash disable=SC1003,SC2154
# Tests of reading files. Sourced by run, which sets the variables.

# Only the separators in paths may differ.
same_as_linux() {
  "$product/bin/nightjar" "$@" >linux
  nightjar "$@" >windows
  [[ -s linux ]] || fail "No result from: $*"
  cmp linux windows || fail "The systems differ in: $*: $(diff linux windows | head -n 6)"
}

test_core() {
  fetch_prebuilt
  build_libraries
  [[ -e $libraries/lib/libgtest.a ]] || install_library "$libraries" /usr/src/googletest -DBUILD_GMOCK=OFF
  build_core core_test -DNIGHTJAR_SKIP_TESTS=OFF
  # Those left out count descriptors in /proc.
  WINEPATH=$prebuilt/bin "$wine" "$core_build/core_test.exe" --gtest_brief=1 \
    --gtest_filter='-Merging.HoldsFewDescriptors*:Sessions.AHundredThatEndAtAnyPointLeaveNothingBehind' | cat
}

test_results() {
  cp -R "$product/sample/shop-incident" night
  same_as_linux packets night
  same_as_linux packets night -V -c 500
  same_as_linux packets night -Y 'ip.addr == 10.20.0.0/24 && frame contains "POST"' --format jsonl
  same_as_linux conversations night --format csv
  same_as_linux logs night -e epoch_ns -e level -e thread -e message --format tsv
  same_as_linux patterns night --format csv
  same_as_linux threads night --series --format csv
  same_as_linux findings night --format jsonl
  printf 'meta: {id: text}\nseq: [{id: word, type: str, size-eos: true, encoding: windows-1251}]' >text.ksy
  printf '\xcc\xe8\xf0' >text.bin
  same_as_linux decode --schema text.ksy text.bin
}

test_exports() {
  cp -R "$product/sample/shop-incident" night
  nightjar chart night -o 'график.png'
  has 'график.png' PNG
  nightjar report night -o page.html
  has page.html cache-refresher
  nightjar packets night -Y http -o http.parquet
  has http.parquet ^PAR1
  nightjar packets night -Y dns -w 'имена.pcap'
  zstd -q 'имена.pcap'
  same_as_linux packets 'имена.pcap.zst' --count
  gzip 'имена.pcap'
  nightjar packets - --count <'имена.pcap.gz' | cmp - linux
}

test_arguments() {
  local deep
  deep=$(printf 'журналы 日志 🐦 %040d/' {1..6})
  mkdir -p "$deep"
  printf '2025-01-01 10:00:0%d INFO %s\r\n' 1 'say "a*b" 100%PATH% ^ & é🐦 c:\' 2 other >"$deep/a.log"
  printf '2025-01-01 10:00:03 WARN third\r\n' >"$deep/b.log"
  ends_with 0 nightjar logs "${deep//\//\\}*.LOG" --count
  has out '^3$'
  ends_with 0 nightjar logs "$deep?.log" --grep '"a\*b" 100%PATH% \^ & é🐦 c:\\' -e message --format tsv
  has out '^say "a\*b" 100%PATH% \^ & é🐦 c:\\+$'
  cp "$product"/sample/shop-incident/packets/*.pcap "$deep/c.pcap"
  same_as_linux packets "$deep/c.pcap" --count
  mkdir -p "$WINEPREFIX/dosdevices/unc/nas"
  ln -sfn "$PWD" "$WINEPREFIX/dosdevices/unc/nas/share"
  cp "$deep/c.pcap" .
  nightjar packets '\\nas\share\c.pcap' --count | cmp - linux

  ends_with 1 nightjar logs 'none\*.log'
  has err 'No file matches none\\\*\.log'
  ends_with 2 nightjar pakets
  has err 'Did you mean'
  nightjar packets "$deep/c.pcap" -V 2>err | head -n 1 >out
  [[ ! -s err ]] || fail "A reader that had enough was complained of: $(<err)"
}

test_protoc_plugin() {
  # Java asks how much waits in a pipe, which Wine cannot tell of one of Linux.
  printf '#!/bin/sh\ncat >request\nexec "%s" "%s" <request\n' "$wine" "$installed/bin/protoc-gen-docbook.exe" >plugin
  chmod +x plugin
  protoc --plugin=protoc-gen-docbook=plugin -I"$root/proto" --docbook_out=. --docbook_opt=pdf,name=book \
    nightjar/search.proto
  has book.xml '<title>SearchRequest'
  has book.pdf '^%PDF'
}

test_desktop() {
  rm -rf "$WINEPREFIX"/drive_c/users/*/AppData/{Roaming,Local}/Nightjar
  nightjar
  await xdotool search --name 'shop-incident.*Nightjar'
  sleep 10
  mkdir -p "$root/target/windows"
  xwd -root -silent | xwdtopnm -quiet | pnmtopng >"$root/target/windows/desktop.png"
  say "Look at $root/target/windows/desktop.png"

  printf '2025-01-01 10:00:00 INFO hello\r\n' >'журнал.log'
  nightjar '*.log'
  await xdotool search --name '\.log.*Nightjar'
  "$wine" taskkill /f /im Nightjar.exe >/dev/null
  ! grep -E 'SEVERE|Exception' "$WINEPREFIX"/drive_c/users/*/AppData/Roaming/Nightjar/var/log/messages.log
}
