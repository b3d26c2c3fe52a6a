#!/usr/bin/env bats
# shellcheck source=support/helpers.bash
. "$BATS_TEST_DIRNAME/support/helpers.bash"

SCRIPT=$ROOT/scripts/memoria.sh
LEAK=7680 # KiB that the patient loses

# diagnose AILMENT [OPTION...]
diagnose() {
    [[ -x patient ]] || support patient -g
    run -0 --separate-stderr "$SCRIPT" "${@:2}" -- ./patient "$1"
}
findings() { phase diagnóstico | sed -nE 's/^  hallazgo [0-9]+: tipo="([a-z]+)".*/\1/p' | xargs; }
finds() { has "hallazgos=$#" && same "$(findings)" "$*"; }
weighs() { between "$(value tamaño)" $(($1 * 3 / 4)) $(($1 * 5 / 4)); }
line_of() { echo "patient.c:$(grep -n "$1" "$ROOT/tests/support/patient.c" | cut -d: -f1)"; }
prose() { phase diagnóstico | tr -s ' \n' ' '; }

@test "diagnóstico: names the leak, not the table beside it, and ends the screen and the file" {
    diagnose leak --quien
    finds malloc
    weighs $LEAK
    has "función=\"serve\"; lugar=\"$(line_of 'the leak')\""
    matches 'dueño 1: tiene=16384 KiB; función="main"'
    for words in "MiB por segundo" "por lotes" "laboratorio 09" "--heap -- ./patient leak"; do has "$words" "$(prose)"; done
    same "$(grep ^FASE <<<"$output" | tail -n1)" "FASE: diagnóstico"
    same "$(phase diagnóstico "$(<resultados/memoria-patient.txt)")" "$(phase diagnóstico)"
    same "$("$ROOT/scripts/tabla.sh" --csv - <<<"$output" | grep -c ^diagnóstico)" 6
    need gnuplot
    has "pedido y vivo" "$(<resultados/memoria-patient.svg)"
}

# bats test_tags=slow
@test "diagnóstico: healthy programs have no finding, with the probe or without" {
    for ailment in ring prefork pool dense; do
        diagnose $ailment
        finds
        has crece=0
        diagnose $ailment --quien
        finds
    done
    for ailment in buffers notes; do
        diagnose $ailment --quien
        finds
    done
}

# bats test_tags=slow
@test "diagnóstico: growth that stopped before the end is no finding, but its owner is named" {
    diagnose leak-stops --quien
    finds
    for words in "paró antes del final" "serve ($(line_of 'lost for a while')" "no se liberó" "--heap -- ./patient leak-stops"; do
        has "$words" "$(prose)"
    done
}

# bats test_tags=slow
@test "diagnóstico: a leak that loses its core to others has not stopped" {
    [[ $(cut -d ' ' -f 3 /proc/$$/schedstat) -gt 0 ]] || skip "the kernel does not count waits for the CPU"
    diagnose crowded --quien
    finds malloc
    weighs $LEAK
}

@test "diagnóstico: the next command works when pasted, with its accents and its input" {
    echo 'read -r line; echo "got $line" >>log; kill -SEGV $$' >"mi práctica"
    echo data >año.txt
    run -139 "$SCRIPT" -- sh "mi práctica" <año.txt
    next=$(phase diagnóstico | grep '^    ')
    has "scripts/massif.sh" "$next"
    run -139 sh -c "${next#* --memcheck -- }" </dev/null
    same "$(xargs <log)" "got data got data"
}

# bats test_tags=slow
@test "diagnóstico: the kernel alone tells each kind" {
    for pair in leak:crece threads:hilos descriptors:descriptores memfd:archivos holes:retenida late-holes:retenida spike:pico lazy:perezosa sparse:tablas; do
        diagnose "${pair%:*}"
        finds "${pair#*:}"
        lacks función=
    done
}

# bats test_tags=slow
@test "diagnóstico: the buffers of unclosed folders name the descriptors' owner, and are no second leak" {
    diagnose folders --quien
    finds descriptores
    has "lugar=\"$(line_of 'never closed')\""
}

# bats test_tags=slow
@test "diagnóstico: huge pages that are barely used" {
    grep -qsE '\[(always|madvise)\]' /sys/kernel/mm/transparent_hugepage/enabled || skip "no huge pages"
    diagnose huge
    [[ $output == *enormes=[1-9]* ]] || skip "the kernel gave no huge page"
    finds enormes
}

# bats test_tags=slow
@test "diagnóstico: copies after a fork raise the PSS, which is plotted" {
    diagnose copies
    finds copias
    between "$(value tamaño)" 32768 50000
    has crece=1
    [[ $output == *"el PSS pudo llegar"* ]] || between "$(value PSS)" 58000 68000
    need gnuplot
    has ">PSS<" "$(<resultados/memoria-patient.svg)"
}

# bats test_tags=slow
@test "diagnóstico: the probe owns mappings, a brief peak and the leaks of children" {
    diagnose mmap --quien
    finds mmap
    weighs $LEAK
    diagnose spike --quien
    finds pico
    has "lugar=\"$(line_of 'the spike')\"" "$(phase diagnóstico)"
    diagnose leak-surges --quien # a leak ends at its highest, which is no peak
    finds malloc
    diagnose child --quien
    finds malloc
    weighs $((3 * LEAK))
    diagnose holes --quien
    finds retenida
    weighs 19840
    diagnose small-holes --quien
    finds retenida
    weighs 2960
}

# bats test_tags=slow
@test "diagnóstico: a program that loads its input, frees it and exits is told how to see what stays" {
    diagnose load --quien </dev/zero
    finds pico
    has "sleep 1" "$(prose)"
}

# bats test_tags=slow
@test "diagnóstico: --duracion ends a command, and only the watch of a PID" {
    support patient -g
    run -0 "$SCRIPT" --quien --duracion 2,4 -- ./patient leak forever
    finds malloc
    lacks "por lotes" "$(prose)"
    lacks señal "$(prose)"
    is_gone "$(value PID)"
    ./patient leak forever 3>&- &
    started+=($!)
    run -0 "$SCRIPT" --duracion=2.4 --pid $!
    finds crece
    kill -0 $!
}

# bats test_tags=slow
@test "diagnóstico: a static program has no owner, says why, and keeps the rest" {
    support patient -static || missing "no static libc"
    diagnose leak --quien
    finds crece
    has estático "$(prose)"
}

# bats test_tags=slow
@test "diagnóstico: an interpreter is sent to its own tool" {
    need lua5.4
    run -0 "$SCRIPT" -- lua5.4 -e 't = {} while #t < 800 do if os.clock() > #t / 1000 then t[#t + 1] = ("x"):rep(18000) .. #t end end'
    finds crece
    has collectgarbage
}

@test "diagnóstico: names a fatal signal, also behind a shell" {
    run -139 "$SCRIPT" -- sh -c 'kill -SEGV $$'
    has "murió por la señal SIGSEGV"
    run -137 "$SCRIPT" -- sh -c 'sh -c "kill -KILL \$\$"; exit'
    has "falta de memoria" "$(prose)"
}

# bats test_tags=slow
@test "diagnóstico: challenges 03 to 08, as shipped" {
    challenge() {
        "$ROOT/scripts/nuevo.sh" "$1" >/dev/null 2>&1
        make -s -C "trabajo/$1"
        run -0 "$SCRIPT" --quien -- sh -c "cd trabajo/$1; $2 >/dev/null"
        finds "$3"
    }
    challenge reto03 './pedidos <tienda.csv' malloc
    # Its sample lasts 0.15 s and frees everything, so one stall of the watcher would hide it: it gets two such days.
    challenge reto04 "awk '{ for (i = 0; i < 2; i++) printf \"%.0f\\n\", \$1 + i }' jornada.txt >days; ./factores <days" malloc
    challenge reto05 './anonimizar <jornada.txt' pico
    challenge reto06 './cobertura <peticiones.txt' mmap
    has 'función="crear_planta"' "$(phase diagnóstico)"
    # Its second of rest counts from the end of its output, however long that takes.
    challenge reto07 'mkfifo dumped; { cat rafaga.txt dumped; sleep 1; } | ./bitacora | { head -n 50000; : >dumped; }' retenida
    challenge reto08 '{ cat productos.txt peticiones.txt; sleep 0.5; } | ./catalogo' copias
}
