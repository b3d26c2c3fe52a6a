#!/usr/bin/env bash
# Usage: upgrade.sh [RELEASE]
# Builds the last release from git, and hands today's kit what a class made with it: a copy of each lab and
# challenge, saved output, submissions, and its expected/ folder.
# shellcheck source=lib.sh
. "$(dirname "$(readlink -f "$0")")/lib.sh"
need git valgrind
release=${1:-2936019}
git -C "$RAIZ" cat-file -e "$release" || { echo "ok - upgrade # skip this copy has no history" && exit; }

mkdir old
git -C "$RAIZ" archive "$release" | tar -x -C old
make -s -j2 -C old all retos nucleo CFLAGS=-O1 HOSTCFLAGS=-O0
"$RAIZ/scripts/entorno.sh" >report

# shellcheck disable=SC2317 # verdict calls it
passes() {
    local status=0
    "$RAIZ/scripts/comprobar.sh" "$@" >log 2>&1 || status=$?
    ((status == 0 || status == 77))
}

# shellcheck disable=SC2317
is_told() { ! passes "${1%/*}" && grep -q nuevo.sh log && cmp "$1" "old/labs/${1#*/}"; }

for name in $(basename -a -s .txt old/expected/{lab,reto}*.txt); do
    old/scripts/nuevo.sh "$name" >/dev/null
    if [[ $name == reto* ]]; then
        cp "old/expected/soluciones/$name"/* "trabajo/$name"
        what=trabajo/$name
    else
        what=$name
    fi
    if [[ $name == lab11 ]]; then
        verdict "upgrade: trabajo/lab11 is told what to do, and is left as it was" log is_told trabajo/lab11/leer_massif.c
        sed -i 's,valgrind/lectura.h,massif/lectura.h,; /perfil_liberar/d' trabajo/lab11/leer_massif.c # as the changelog says
    fi
    verdict "upgrade: trabajo/$name passes" log passes --entorno report "trabajo/$name"
    printf '1\n%.0s' {1..5} | old/scripts/practica.sh --alumno ana "$what" &>/dev/null || true
    verdict "upgrade: the output in its submission passes" log passes "$name" "entregas/ana-$name.txt"
done

# shellcheck disable=SC2317
same_grades() { diff <(old/scripts/calificar.sh entregas | cut -d, -f1-3,9) <("$1/scripts/calificar.sh" entregas | cut -d, -f1-3,9) >log; }
verdict "upgrade: every submission keeps its status and grade" log same_grades "$RAIZ" 2>/dev/null

# shellcheck disable=SC2317
same_sheet() { "$RAIZ/scripts/calificar.sh" --lista term entregas | diff term - >log; }
old/scripts/calificar.sh --lista - entregas <<<$'id\nana\neva' >term 2>/dev/null
verdict "upgrade: the term's sheet is graded again without a change" log same_sheet 2>/dev/null

cp -a "$RAIZ"/{Makefile,common,labs,scripts} old/expected .
mkdir -p .build
cp -a "$RAIZ"/.build/{anfitrion,common,labs,scripts} .build
verdict "upgrade: and under the release's expected/" log same_grades . 2>/dev/null
RAIZ=$PWD
verdict "upgrade: today's labs pass the release's ranges" log passes --entorno report
finish
