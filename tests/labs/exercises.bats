#!/usr/bin/env bats
# The core labs' exercises, done as the handouts say, against the figures in expected/soluciones/.
# shellcheck source=../support/helpers.bash
. "$BATS_TEST_DIRNAME/../support/helpers.bash"

# In KiB. PSS moves with whoever shares the program's 2 MiB of libraries, and ps and maxrss read
# counters that lag by less than that. A large block may end in a huge page of the same size.
# It is a sixteenth of lab 07's smallest step.
SLACK=2048

lab() {
    LAB=$1
    ln -s "$ROOT"/{scripts,labs,lab[0-9][0-9]} .
}

# answer PATTERN: the figure that stands at the # in the lab's answers, read as one line.
answer() {
    tr '\n' ' ' <"$ROOT/expected/soluciones/$LAB.md" | sed -E ':join; s/([0-9]) ([0-9]{3})/\1\2/g; t join; s/([0-9]),([0-9])/\1.\2/g' |
        grep -oP -- "${1%%#*}\K[0-9]+(\.[0-9]+)?(?=${1#*#})" | head -n1 | grep . || complain "not in $LAB.md: $1"
}

# cell ROW COLUMN [TITLE]: a figure of the first table with that row, after that title.
cell() { answer "${3:-}.*?\| $1 (\|[^|]*){$(($2 - 1))}\| #"; }

# typed TEXT: runs the handout's first command that holds TEXT.
typed() {
    local command
    command=$(awk '/^```/ { inside = $0 == "```sh"; next } inside' "labs/$LAB/README.md" | grep -F -m1 -- "$1")
    command=${command//PID/${pid:-}}
    run -0 --separate-stderr env lua="${lua:-}" bash -c "$command"
}

near() { [[ $1 && $2 ]] && between "$1" $(($2 - $3)) $(($2 + $3)); }
line() { grep -F -m1 -- "$1" <<<"${2-$output}"; }
field() { awk -v n="$1" 'END { print $n }' <<<"${2-$output}"; }
in_pages() { echo $(($1 * 4096 / PAGE)); }

# Some figures are those of the C library that the page was measured with.
same_libc() {
    [[ "$(uname -m) $(getconf GNU_LIBC_VERSION)" == "x86_64 glibc $(answer 'glibc #')" ]] ||
        skip "these figures depend on glibc's version and on the architecture"
}

PHASES=(inicio "reserva inaccesible" "RW sin tocar" "primera mitad escrita" "toda la región escrita"
    "contenido descartado" "región desmapeada")

# since_start COLUMN [TITLE]: what the page's figure has grown by at $phase. The base is the machine's.
since_start() { echo $(($(cell "$phase" "$@") - $(cell inicio "$@"))); }

# bats test_tags=slow
@test "exercises: lab07's 1, ps and pmap at each pause" {
    counts_pages
    lab lab07
    paused lab07/fases_memoria
    for phase in "${PHASES[@]}"; do
        [[ $phase == inicio ]] || advance
        typed 'ps -o'
        vsz=$(field 2) rss=$(field 3)
        typed Pss:
        pss=$(field 2)
        : "${vsz0:=$vsz}" "${rss0:=$rss}" "${pss0:=$pss}"
        same $((vsz - vsz0)) "$(since_start 1)"
        near $((rss - rss0)) "$(since_start 2)" $SLACK
        near $((pss - pss0)) "$(since_start 3)" $SLACK
        ((vsz > vsz0)) || continue
        typed 'pmap -x'
        region=$(line "$(sed -n 's/^Base del mapeo: 0x//p' paused.txt)")
        same "$(field 3 "$region")" "$(answer "\| $phase (\|[^|]*){3}\| #, .$(field 5 "$region")")"
    done
}

@test "exercises: lab07's 2 and 4, the faults of one phase and the peak" {
    counts_pages
    lab lab07
    faults() { echo $(($(value minflt "$(phase "${PHASES[4]}")") - $(value minflt "$(phase "${PHASES[3]}")"))); }
    run -0 lab07/fases_memoria
    same "$(faults)" "$(in_pages "$(answer '= # fallos')")"
    same $(($(faults) * PAGE >> 20)) "$(answer 'B = # MiB')"
    run -0 lab07/fases_memoria --mib 10
    same "$(faults)" "$(in_pages "$(answer '--mib 10. son #')")"
    typed tiempo.sh
    near $(($(value pico) - $(value Rss_final))) $(($(answer 'time. da #') - $(answer 'última foto, #'))) $SLACK
}

# bats test_tags=slow
@test "exercises: lab07's 10, the table of the phases" {
    counts_pages
    lab lab07
    typed '> lab07.txt'
    typed tabla.sh
    # grown TABLE COLUMN: the same as since_start, in tabla.sh's tables.
    grown() {
        awk -F '  +' -v name="$phase" -v table="$1" -v n="$2" \
            '/^fase/ { t++ } t == table && $1 == "inicio" { base = $(n + 1) } t == table && index($1, name) == 1 { print $(n + 1) - base }' <<<"$output"
    }
    for phase in "${PHASES[@]}"; do
        same $(($(grown 1 2) * 1024 / PAGE)) "$(in_pages "$(cell "$phase" 1 Útiles)")" # One byte a page.
        same "$(grown 1 2)" "$(since_start 2 Útiles)"
        near "$(grown 1 3)" "$(since_start 3 Útiles)" $SLACK
        near "$(grown 2 1)" "$(since_start 4 Útiles)" $SLACK
    done
}

@test "exercises: lab08's 3, one process read by three tools" {
    counts_pages
    lab lab08
    ps -o pss,uss -p $$ >/dev/null || skip "ps has no pss column before procps 4"
    paused lab07/fases_memoria
    for _ in 1 2 3 4; do advance; done
    typed 'leer_memoria PID'
    rss=$(value RSS) pss=$(value PSS) uss=$(value USS)
    near "$uss" "$(cell .leer_memoria. 3)" $SLACK
    near "$pss" "$(cell .leer_memoria. 2)" $SLACK
    ((uss <= pss && pss < rss))
    typed 'ps -o'
    near $(($(field 1) - rss)) $(($(cell .ps. 1) - $(cell .leer_memoria. 1))) $SLACK
    near "$(field 2)" "$(cell .ps. 2)" $SLACK
    near "$(field 3)" "$(cell .ps. 3)" $SLACK
    typed 'pmap -X'
    same $(($(field 2) - rss)) $(($(cell '.pmap -X.' 1) - $(cell .leer_memoria. 1)))
    near "$(field 3)" "$(cell '.pmap -X.' 2)" $SLACK
}

owner() { line "función=\"$1"; }

# copy_with SED_SCRIPT: the student's copy of lab 10, edited.
copy_with() {
    scripts/nuevo.sh lab10
    sed -i "$1" trabajo/lab10/carga_massif.c
}

# bats test_tags=slow
@test "exercises: lab10's 8, the owners of the peak, and four blocks at a time" {
    need valgrind
    lab lab10
    typed massif.sh
    same "$(value heap)" "$(answer '1\. # B')"
    for function in procesar_lote cargar_indice crear_cache; do
        same "$(value bytes "$(owner $function)") $(value parte "$(owner $function)")" "$(cell ".$function." 1) $(cell ".$function." 2)"
    done
    typed --tool=massif
    typed ms_print
    matches "[[ ]$(answer 'la instantánea #') \(peak\)"
    has "$(answer 'ms_print. da #')% (524,288B)"
    copy_with 's/ BLOQUES = 16/ BLOQUES = 4/'
    run -0 scripts/massif.sh trabajo/lab10
    same "$(value heap)" "$(answer 'el pico baja a #')"
    has cargar_indice "$(line 'dueño 1:')"
}

# bats test_tags=slow
@test "exercises: lab10's 9, who mapped the pages" {
    need valgrind
    lab lab10
    typed --paginas
    same "$(value cargador)" "$(value bytes "$(owner '(el cargador')")"
    same $(($(value cargador) + $(value malloc))) "$(value heap)"
    same $(($(answer 'origen. da #') + $(answer 'y # a .malloc'))) "$(answer 'Salen # B')"
    same_libc
    same "$(value malloc)" "$(answer 'y # a .malloc')"
    same "$(value bytes "$(owner procesar_lote)")" "$(answer 'procesar_lote. tiene #')"
    same "$(value bytes "$(owner cargar_indice)")" "$(answer 'cargar_indice., #')"
    lacks crear_cache
    # The loader also maps the program and ld.so.cache, which change with the compiler and the packages.
    near "$(value cargador)" "$(answer 'origen. da #')" $((256 * 1024))
}

# bats test_tags=slow
@test "exercises: lab10's La pila" {
    need valgrind
    lab lab10
    copy_with 's/bloques\[MAX_BLOQUES\]/bloques[131072]/'
    run -0 scripts/massif.sh --pilas trabajo/lab10
    same "$(value heap)" "$(answer 'heap. sigue en #')"
    # Under the array are the frames of main and of the libc, and the environment's pointers.
    near $(($(value pilas) / 1024)) "$(answer 'KiB a #\.')" 8
    run -0 scripts/massif.sh trabajo/lab10
    same "$(value pilas)" "$(answer 'sale .pilas=#')"
    # maxrss moves by some 200 KiB between runs. Half the array tells touched from untouched.
    maxrss() { value maxrss "$(CFLAGS=${2:-} scripts/tiempo.sh "$1")"; }
    before=$(maxrss lab10) base=$(answer 'KiB frente a #')
    near $(($(maxrss trabajo/lab10 -fno-stack-clash-protection) - before)) $(($(answer 'no sube \(#') - base)) 512
    rm trabajo/lab10/carga_massif
    near $(($(maxrss trabajo/lab10 -fstack-clash-protection) - before)) $(($(answer 'y sube a #') - base)) 512
}

bytes_in() { value bytes "$(phase "Lua $1")"; }

@test "exercises: lab15's predictions, the order of the keys and their density" {
    lab lab15
    typed dispersa
    same "$(bytes_in 5.4)" "$(answer '1\. # B')"
    typed secuencia
    same "$(phase 'Lua 5.4' | grep -oP '^  bytes=\K\d+' | xargs)" "$(answer 'a 3000, #') $(answer 'duplica: de #') $(answer 'duplica: de \d+ a #')"
    typed 'a b c d e 1 2 3'
    same "$(bytes_in 5.4) $(bytes_in 5.5)" "$(answer 'letras primero, #') $(answer 'letras primero, #')"
    typed '1 2 3 a b c d e'
    same "$(bytes_in 5.4) $(bytes_in 5.5)" "$(answer 'nodos: # B en 5.4') $(answer 'y # en 5.5\.')"
    typed 'seq 2 2'
    same "$(value nodos "$(phase 'Lua 5.4')") $(bytes_in 5.4)" "$(answer 'el hash: #') $(answer 'nodos y # B')"
    same "$(value huecos "$(phase 'Lua 5.5')") $(bytes_in 5.5)" "$(answer 'array de # huecos:') $(answer 'huecos: #')"
}

use_lua() { lua=$(bash -c '. scripts/lib/herramientas.sh; ruta_de_lua "$0"' "$1") || missing "Lua $1 is not installed"; }

# collects VERSION COLUMN: the cycles depend on the interpreter's own heap, which holds the script's path, so
# they get 5 %, and a zero stays exact. Each release of Lua paces its collector in its own way.
collects() {
    [[ $("$lua" -v) == "Lua $1.$(answer "$1\.#") "* ]] || skip "the cycles depend on Lua's release"
    typed recolector.lua
    for loop in "una tabla nueva" "dos valores" "la misma tabla" "una cadena nueva"; do
        cycles=$(cell "$loop" "$2")
        near "$(value ciclos "$(line "$loop")")" "$cycles" $((cycles / 20))
    done
}

# bats test_tags=slow
@test "exercises: lab15's Lua and the process" {
    counts_pages
    lab lab15
    use_lua 5.4
    typed x=i
    records=$output
    same "$(value Lua)" "$(answer 'Lua 5.4 cuenta #')"
    typed io.open
    same "$(value Lua)" "$(answer 'Lua cuenta #')"
    same_libc
    # malloc first fills the free space that it has, and it grows the heap by 128 KiB at a time.
    near "$(value RSS)" "$(answer 'Lua cuenta \d+ KiB y el RSS crece #')" 256
    near "$(value RSS "$records")" "$(answer '5.4 cuenta \d+ KiB y el RSS crece #')" $SLACK
}

# bats test_tags=slow
@test "exercises: lab15's collector in Lua 5.4" {
    lab lab15
    use_lua 5.4
    collects 5.4 1
}

# bats test_tags=slow,conda
@test "exercises: lab15's long string and collector in Lua 5.5" {
    counts_pages
    lab lab15
    use_lua 5.5
    run -0 "$lua" labs/lab15/medir.lua 'return string.rep("x", 1e7)'
    same "$(value bytes)" "$(answer '1e7\).: cuenta #')"
    near "$(value RSS)" "$(answer 'B, y el RSS crece #')" $SLACK
    collects 5.5 2
}
