#!/usr/bin/env bats
# The rules are tested on the records of tests/diagnosis/. The live runs here test the whole way,
# from a program to its screen and its files.
# shellcheck source=../support/helpers.bash
. "$BATS_TEST_DIRNAME/../support/helpers.bash"

SCRIPT=$ROOT/scripts/memoria.sh
RECORDS=$ROOT/tests/diagnosis/records
LEAK=7680 # KiB that the patient loses

# diagnose AILMENT [OPTION...]
diagnose() {
    [[ -x patient ]] || support patient -g
    run -0 --separate-stderr "$SCRIPT" "${@:2}" ./patient "$1"
}
first() { phase diagnóstico | grep '^  hallazgo 1: '; }
finds() { has "hallazgo 1: tipo=\"$1\"; nivel=\"${2:-}"; }
weighs() { between "$(value tamaño "$(first)")" $(($1 * 3 / 4)) $(($1 * 5 / 4)); }
line_of() { echo "patient.c:$(grep -n "$1" "$ROOT/tests/support/patient.c" | cut -d: -f1)"; }
suggested() { phase diagnóstico | sed -n 's/^    //p'; }

# on_terminal COMMAND: what a person sees when a shell runs it in a terminal of 100 columns.
on_terminal() { script -qec "stty cols 100; $1" /dev/null </dev/null | tr -d '\r'; }

@test "diagnóstico: every record gets its label, but for the misses that are listed" {
    run -0 "$ROOT/tests/diagnosis/score.sh"
    same "$(awk '$2 != "ok" && $1 != "total:" { print $1 }' <<<"$output")" \
        "$(sed '/^#/d; s/\t.*//' "$ROOT/tests/diagnosis/misses.tsv")"
}

@test "diagnóstico: a steady leak has a rate, and an array that doubles has none" {
    has "por segundo" "$("$SCRIPT" --archivo "$RECORDS/route_lookup.txt")"
    for record in latency_log median; do
        run -0 "$SCRIPT" --archivo "$RECORDS/$record.txt"
        finds malloc aviso
        lacks "por segundo"
    done
}

@test "diagnóstico: growth in a few large blocks has its owner, also when a busy machine gives few samples" {
    run -0 "$SCRIPT" --archivo "$ROOT/tests/diagnosis/reto05-busy.txt"
    finds malloc
    has 'función="aplicar"' "$(first)"
}

@test "diagnóstico: a live leak is exact, leaves its files, and --archivo says the same" {
    diagnose leak
    finds malloc problema
    has 'conclusión="problema"'
    has "función=\"serve\"; lugar=\"$(line_of 'the leak')\"; bloques=160; bytes=$((LEAK * 1024)) B; exacto=1"
    matches 'camino="serve \(patient.c:[0-9]+\) < main \(patient.c:[0-9]+\)"'
    has 'fuente="fill(malloc(BLOCK), BLOCK); /* the leak */"'
    matches 'dueño 1: tiene=16384 KiB; función="main"'
    same "$(grep ^FASE <<<"$output" | cut -d' ' -f2 | xargs)" "ejecución pico mapeos evolución quién heap diagnóstico"
    matches "^patient;.*;main \(patient.c:[0-9]+\);serve \($(line_of 'the leak')\) $((LEAK * 1024))$" "$(<resultados/memoria-patient.pilas)"
    live=$(grep -vE '^(Muestras|Gráfica|Pilas|$)' <<<"$output")
    same "$(phase diagnóstico "$(<resultados/memoria-patient.txt)")" "$(phase diagnóstico)"

    mv resultados elsewhere && rm patient
    run -0 "$SCRIPT" --archivo elsewhere/memoria-patient.txt
    same "$(grep . <<<"$output")" "$live"
    same "$(ls)" elsewhere
    need gnuplot
    has "serve ($(line_of 'the leak'))" "$(<elsewhere/memoria-patient.svg)"
}

@test "diagnóstico: a terminal gets a short screen with the line, also when stdout is redirected" {
    need script
    for record in "$RECORDS"/{column_sum,brackets,redis_unbounded,local_grid}.txt; do
        run -0 on_terminal "'$SCRIPT' --archivo '$record'"
        between "${#lines[@]}" 2 17
        lacks NA
        lacks FASE
    done
    screen=$(on_terminal "'$SCRIPT' --archivo '$RECORDS/column_sum.txt'")
    has "$(sed -n '9s/^ *//p' "$ROOT/tests/diagnosis/programs/column_sum.c")" "$screen"
    same "$(on_terminal "'$SCRIPT' --archivo '$RECORDS/column_sum.txt' >keys")" "$screen"
    has 'conclusión="problema"' "$(<keys)"
    run -0 --separate-stderr "$SCRIPT" --archivo "$RECORDS/column_sum.txt"
    same "${stderr-}" ""
}

@test "diagnóstico: --quien lists the owners of a healthy program's peak" {
    need script
    count() { on_terminal "'$SCRIPT' $1 --archivo '$RECORDS/keywords.txt'" | grep -c 'keywords.c:'; }
    between "$(count --quien)" $(($(count "") + 2)) 40
}

@test "diagnóstico: advice fits the program" {
    advice() { phase diagnóstico "$("$SCRIPT" --archivo "$RECORDS/$1.txt")"; }
    lacks " -g" "$(advice redis_unbounded)"
    lacks "--heap" "$(advice redis_unbounded)"
    for runtime in node_hoard:NODE_OPTIONS go_hoard:GODEBUG; do
        has "${runtime#*:}=" "$(advice "${runtime%:*}")"
        lacks munmap "$(advice "${runtime%:*}")"
        lacks -static "$(advice "${runtime%:*}")"
    done
}

@test "diagnóstico: a record that is cut, edited or no record is refused, and one from Windows is the same" {
    record=$RECORDS/column_sum.txt
    head -n -5 "$record" >short
    grep -v 'marco 1:' "$record" >edited
    cat "$record" "$record" >twice
    sed '1s/registro: 1/registro: 2/' "$record" >newer
    : >empty
    for bad in short edited twice newer empty absent "$ROOT/labs/lab17/grabada.txt"; do
        run -2 "$SCRIPT" --archivo "$bad"
        has "$bad"
        lacks conclusión
    done
    { printf '\xef\xbb\xbf' && sed 's/$/\r/' "$record"; } >windows
    same "$("$SCRIPT" --archivo windows)" "$("$SCRIPT" --archivo "$record")"
}

@test "diagnóstico: a record's text stays text" {
    need script
    # shellcheck disable=SC2016 # must not expand
    sed 's/read_line/a\x1b[2J; x=1; b/; s/texto="[^"]*"/texto="$(touch x); y=2; z"/' "$RECORDS/column_sum.txt" >odd
    lacks $'\e' "$(on_terminal "'$SCRIPT' --archivo odd")"
    run -0 "$SCRIPT" --archivo odd
    same "$("$ROOT/scripts/tabla.sh" --csv - <<<"$output" | cut -d, -f3 | grep -c '^[xy]$')" 0
    command=$(suggested)
    # shellcheck disable=SC2016
    same "$(eval "printf %s $(sed 's/.* --heap //; s/ < .*//' <<<"$command")")" '$(touch x); y=2; z'
}

@test "diagnóstico: a report of release 1.0 opens, whole" {
    saved=$ROOT/tests/fixtures/release-3/memoria-patient.txt
    run -0 --separate-stderr "$SCRIPT" --archivo "$saved"
    same "$(grep . <<<"$output")" "$(sed '/^FASE: ejecución/,$!d' "$saved" | grep .)"
    "$ROOT/scripts/tabla.sh" --csv "$saved" | grep -q '^diagnóstico,hallazgo 1,tipo,malloc'
}

@test "diagnóstico: a crash is the headline, and the next command works when pasted" {
    echo 'read -r line; echo "got $line" >>log; kill -SEGV $$' >"mi práctica"
    echo data >año.txt
    run -139 "$SCRIPT" sh "mi práctica" <año.txt
    finds error problema
    has " --heap sh " "$(suggested)"
    run -139 sh -c "$(suggested | grep -e --sin-sonda)" </dev/null
    same "$(xargs <log)" "got data got data"
    run -137 "$SCRIPT" sh -c 'sh -c "kill -KILL \$\$"; exit'
    finds límite
    run -143 "$SCRIPT" sh -c 'kill $$'
    has hallazgos=0
}

@test "diagnóstico: what could not be seen is never limpio" {
    run -0 "$SCRIPT" --sin-sonda true
    has 'conclusión="aviso"'
    has parcial=1
    sed -E '/^  (sonda|pila) [0-9]+:/d; s/; sonda=[0-9]+//' "$RECORDS/column_sum.txt" >no-probe
    run -0 "$SCRIPT" --archivo no-probe
    has 'conclusión="aviso"'
    cc -static -xc -o static - <<<'int main(void) {}' || missing "no static libc"
    run -0 "$SCRIPT" ./static
    has 'conclusión="aviso"'
    matches 'malloc=NA; causa=".*estático'
}

# bats test_tags=slow
@test "diagnóstico: the parts of the peak sum to it" {
    support appetite
    size=32768 # KiB, what appetite takes in each way
    near() { between "$(value "$1" "$(phase heap)")" $(($2 - 2500)) $(($2 + 2500)); }
    sums() { same "$(phase heap | awk -F'[= ]+' '/^    [a-z_]+=/ { sum += $3 } END { print sum }')" "$(value muestreado)"; }
    run -0 "$SCRIPT" ./appetite untouched mmap global thread
    near pedido $((8 * size)) && near malloc $size && near sin_tocar $((7 * size))
    near directa $size && near globales $size && sums
    run -0 "$SCRIPT" sh -c './appetite fragment leak; true'
    near malloc $size && near retenida $size && sums
    run -0 "$SCRIPT" ./appetite reserve untouched # reserved first, so that any sample of the peak has both
    near dudosa $size && sums
}

# bats test_tags=slow
@test "diagnóstico: healthy programs are no problema, with the probe or without" {
    for ailment in ring prefork pool; do
        diagnose $ailment
        has 'conclusión="limpio"'
        diagnose $ailment --sin-sonda
        lacks '"problema"'
    done
}

# bats test_tags=slow
@test "diagnóstico: the kernel alone tells each kind" {
    for pair in leak:crece threads:hilos descriptors:descriptores memfd:archivos spike:pico lazy:perezosa sparse:tablas copies:copias; do
        diagnose "${pair%:*}" --sin-sonda
        finds "${pair#*:}"
        lacks función=
    done
}

# bats test_tags=slow
@test "diagnóstico: the probe owns mappings, folders, a brief peak, holes and the leaks of children" {
    diagnose mmap
    finds mmap problema
    weighs $LEAK
    diagnose folders
    finds descriptores problema
    has "lugar=\"$(line_of 'never closed')\"" "$(first)"
    has hallazgos=1
    diagnose spike
    finds pico aviso
    has "lugar=\"$(line_of 'the spike')\"" "$(first)"
    diagnose child
    finds malloc problema
    weighs $((3 * LEAK))
    diagnose holes
    finds retenida aviso
    weighs 19840
    diagnose small-holes # the notes that pin them pile up too, but weigh far less
    finds retenida
}

# bats test_tags=slow
@test "diagnóstico: pinned holes lead the findings, also if the program is held up halfway" {
    diagnose stalled-holes
    finds retenida problema
}

# bats test_tags=slow
@test "diagnóstico: huge pages that are barely used" {
    grep -qsE '\[(always|madvise)\]' /sys/kernel/mm/transparent_hugepage/enabled || skip "no huge pages"
    diagnose huge
    [[ $output == *enormes=[1-9]* ]] || skip "the kernel gave no huge page"
    finds enormes aviso
    diagnose dense
    lacks 'tipo="enormes"'
}

# bats test_tags=slow
@test "diagnóstico: what still grows when the watch ends is a problema" {
    support patient -g
    run -0 "$SCRIPT" --duracion 2,4 ./patient leak forever
    finds malloc problema
    is_gone "$(value PID)"
    ./patient leak forever 3>&- &
    started+=($!)
    run -0 "$SCRIPT" --duracion=2.4 --pid $!
    finds crece
    is_alive $!
}

# bats test_tags=slow
@test "diagnóstico: an interpreter is sent to its own tool, in a command that works" {
    need lua5.4
    run -0 "$SCRIPT" lua5.4 -e 't = {} while #t < 800 do if os.clock() > #t / 1000 then t[#t + 1] = ("x"):rep(18000) .. #t end end'
    finds crece aviso
    matches '^[0-9.]+$' "$(lua5.4 -e "$(suggested)")"
    type -P python3 >/dev/null || return 0
    printf '%s\n' 'import time' 'kept = []' 'for i in range(200):' ' kept.append(b"x" * (200000 + i)); time.sleep(0.004)' >hoard.py
    run -0 "$SCRIPT" "$(python3 -c 'import sys; print(sys.executable)')" hoard.py
    finds crece aviso
    suggested | tail -n1 >>hoard.py
    has "hoard.py' lineno=4" "$(sh -c "$(suggested | head -n1 | sed 's/ < .*//')")"
}

# bats test_tags=slow
@test "diagnóstico: challenges 03 to 08 are led to their fault, and are no problema once mended" {
    # challenge NAME COMMAND TYPE [FUNCTION]
    challenge() {
        "$ROOT/scripts/nuevo.sh" "$1" >/dev/null 2>&1
        make -s -C "trabajo/$1"
        run -0 "$SCRIPT" sh -c "cd trabajo/$1; $2 >/dev/null"
        finds "$3"
        [[ ! ${4:-} ]] || has "$4 (" "$(first)"
        cp "$ROOT/expected/soluciones/$1"/*.c "trabajo/$1"
        make -s -C "trabajo/$1"
        run -0 "$SCRIPT" sh -c "cd trabajo/$1; $2 >/dev/null"
        lacks '"problema"'
    }
    challenge reto03 './pedidos <tienda.csv' malloc
    challenge reto04 './factores <jornada.txt' malloc
    challenge reto05 './anonimizar <jornada.txt' malloc
    challenge reto06 './cobertura <peticiones.txt' mmap crear_planta
    # Its second of rest counts from the end of its output, however long that takes.
    challenge reto07 'rm -f dumped; mkfifo dumped; { cat rafaga.txt dumped; sleep 1; } | ./bitacora | { head -n 50000; : >dumped; }' retenida
    challenge reto08 '{ cat productos.txt peticiones.txt; sleep 0.5; } | ./catalogo' copias
}

# bats test_tags=slow
@test "diagnóstico: batches that beat against a series' step, and an exit on an error, are no problema" {
    cat >batches.c <<'END'
#include <stdlib.h>
int main(int argc, char **argv) {
    static void *batch[1000];
    for (int round = 0; round < 20; round++) {
        for (int i = 0; i < 1000; i++) {
            batch[i] = malloc(40000);
            if (argc > 1 && i == 500) exit(1);
        }
        for (int i = 0; i < 1000 && round < 19; i++) free(batch[i]);
    }
}
END
    cc -g batches.c -o batches
    run -0 "$SCRIPT" ./batches
    finds malloc aviso
    run -1 "$SCRIPT" ./batches fail
    finds malloc aviso
}

# bats test_tags=slow
@test "diagnóstico: a leak too slow for the sampling is not limpio" {
    cc -g -xc -o slow - <<'END'
#include <stdlib.h>
#include <unistd.h>
int main(void) {
    for (long i = 1;; i++) {
        void *block = malloc(16);
        if (i % 1000) free(block);
        if (i % 2000 == 0) usleep(1000);
    }
}
END
    run -0 "$SCRIPT" --duracion 1 ./slow
    finds malloc
}
