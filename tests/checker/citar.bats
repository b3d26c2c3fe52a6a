#!/usr/bin/env bats
# shellcheck source=../support/helpers.bash
. "$BATS_TEST_DIRNAME/../support/helpers.bash"

cite() {
    "$ROOT/.build/anfitrion/nucleo" "$ROOT" citar "$1" - "${@:2}" <<'OUTPUT'
página: 4096; región: 8 MiB

FASE: una
  proceso 1: RSS=8 KiB (+8); PID=7; nombre="a; \"b\""
  proceso 2: RSS=NA; PID=9; causa="sin \"permiso\""
  [##..]

FASE: otra
  proceso 1: RSS=12 KiB (+4); PID=7
  Rss=3 MiB
FIN
OUTPUT
}

@test "citar valor: a parameter, or the matches in the first phase that has any" {
    same "$(cite valor región)" 8
    same "$(cite valor 'proceso *.PID')" $'7\n9'
    same "$(cite valor 'otra > proceso 1.RSS')" 12
    same "$(cite valor rss)" 3
    same "$(cite valor '*.nombre')" 'a; "b"'
    run -2 cite valor 'una > Rss'
    has "no da «una > Rss»"
}

@test "citar medidas: renames, keeps units and causes, and never invents a figure" {
    same "$(cite medidas 'antes=proceso 1.RSS' 'otra > proceso 1.*')" 'antes=8 KiB; RSS=12 KiB; PID=7'
    same "$(cite medidas 'proceso 2.*')" 'RSS=NA; PID=9; causa="sin \"permiso\""'
    matches '^Swap=NA; causa="[^"]+"$' "$(cite medidas 'una > proceso 1.Swap')"
}

@test "citar fases: the chosen lines as they were, without FIN" {
    same "$(cite fases 'ot*' '&/, ')" $'FASE: &/, otra\n  proceso 1: RSS=12 KiB (+4); PID=7\n  Rss=3 MiB'
    run -0 cite fases
    same "${lines[0]}" 'página: 4096; región: 8 MiB'
    has '  [##..]'
    lacks FIN
}
