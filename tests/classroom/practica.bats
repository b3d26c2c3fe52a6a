#!/usr/bin/env bats
# shellcheck source=../support/helpers.bash
. "$BATS_TEST_DIRNAME/../support/helpers.bash"
# shellcheck source=../support/class.bash
. "$BATS_TEST_DIRNAME/../support/class.bash"

@test "practica: the same ID gets the same numbers, and neighbours different ones" {
    same "$(mib_of Ana)" "$(mib_of ana)"
    same "$(for id in a20{08..13}; do mib_of "$id"; done | sort -u | wc -l)" 6
}

@test "practica: names the classic wrong answers, and all wrong earns 0" {
    mib=$(mib_of ana)
    run -0 practise ana lab07 "$mib MiB" $((mib * 524288 / PAGE)) $((mib * 1048576 / PAGE)) "No sé." x
    for name in "virtual por residente" "páginas por KiB" "el total por el cambio"; do has "No ($name)"; done
    has "predicho: no sé"
    has "La cuenta: región / 2 / página = $((mib * 1048576)) B / 2 / $PAGE B = $((mib * 524288 / PAGE)) fallos."
    same "${lines[-1]}" "Predicciones: 0 de 4"
    matches '^Predicciones: 0 de 4$' "$(grep -A1 ^Resumen <<<"$output")"
    run -0 --separate-stderr grade entregas
    has "ana,lab07,calificada,28,0,0,0,4,0,virtual por residente / páginas por KiB / el total por el cambio,"
}

@test "practica: on a pipe, a refused answer stops it and nothing is saved" {
    run -2 practise ana lab07 0 32.768 1 2 3 4 x
    has "es ambiguo"
    same "$(grep -c 'Tu predicción' <<<"$output")" 2
    run -2 practise ana lab07 0 '' 1
    has "la entrada se acabó"
    run -2 practise ana lab07 $'0\r1\r2\r3\rx'
    has "acaban en CR"
    same "$(ls -A entregas)" ""
    run -2 practise ../ana lab07
    has "nombre de archivo"
}

@test "practica: in a terminal, a refused answer is asked again" {
    need script
    run -0 script -qec "'$KIT/scripts/practica.sh' --alumno ana lab07" /dev/null < <(printf '%s\n' nada '' 0 1 2 3 x '')
    matches "Falta.*«no sé»"
    has "No lo entiendo"
    matches '^BIEN +lab07: [0-9]+ ' # as comprobar.sh sums it up
    has "RW sin tocar > región.Rss = 0 KiB" "$(<entregas/ana-lab07.txt)"
}

@test "practica: each attempt has new numbers, counts once its answers are shown, and is kept" {
    submit ana primera
    practise Ana lab07 1 1 1 1 >shown 2>&1
    mv entregas/Ana-lab07.txt second
    has "intento: 2" "$(<second)"
    mapfile -t replay < <(sed -n 's/.*; esperado: //p' shown)
    mv second entregas/Ana-lab07.txt
    run -0 practise ana lab07 "${replay[@]}" tercera
    between "$(grep -oP 'Nota de este intento: \K\d+' <<<"$output")" 0 40
    same "$(grep -h ^opciones entregas/* | sort -u | wc -l)" 3
    has primera "$(<entregas/ana-lab07.anterior-1.txt)"
    run -0 --separate-stderr grade entregas
    same "$(column estado)" "duplicada|calificada|duplicada"
    same "$(column intento)" "2|1|3"
    same "$(column nota | tr -d '|')" 100
}

@test "practica: Ctrl-C at the explanation does not give the same numbers again" {
    mkfifo keys
    "$KIT/scripts/practica.sh" --alumno ana lab07 <keys >shown 3>&- &
    started+=($!)
    exec 8>keys
    printf '%s\n' 1 1 1 1 >&8
    eventually grep -q '^Explica' shown
    kill "${started[0]}"
    wait "${started[0]}" || same $? 143
    run -2 practise ana lab07
    has "Es tu intento 2"
}

child_sleeps() { [[ $(ps -o stat= --ppid "$1") == S* ]]; }

# in_a_terminal LAB [PROMPT KEYS]...: types each when its prompt has appeared, and all before it has been read.
in_a_terminal() {
    need script
    rm -f keys shown
    mkfifo keys
    env --default-signal=INT script -qefc "exec '$KIT/scripts/practica.sh' --alumno ana $1" /dev/null <keys >shown 3>&- &
    started+=($!)
    exec 8>keys
    for (( ; $# > 1; )); do
        eventually grep -q "$2" shown
        eventually child_sleeps $!
        printf %b "$3" >&8
        shift 2
    done
    status=0
    wait $! || status=$?
    output=$(<shown)
}

@test "practica: Ctrl-C keeps the predictions for next time, and half a line of explanation" {
    in_a_terminal lab07 'Tu predicción' '0\n7 MiB\n' 'minflt\|fallos' '\003'
    same "$status $(ls entregas)" "130 "
    has entregas/.ana-lab07.borrador-1
    in_a_terminal lab07 '\[0\]' '\n\n1\n1\n' '^Explica' '\n' 'No has escrito nada' 'Una línea\ny med' 'y med' '\003'
    same "$status $(ls -A entregas)" "130 ana-lab07.txt"
    matches "intento 1 .*entregas/ana-lab07.txt"
    has "= 7168 KiB" "$(<entregas/ana-lab07.txt)"
    has $'Una línea\ny med\n' "$(<entregas/ana-lab07.txt)"
}

@test "practica: an explanation left empty twice is accepted" {
    in_a_terminal lab07 'Tu predicción' '0\n1\n1\n1\n\n' 'No has escrito nada' '\n'
    same $status 0
    has "va sin explicación"
}

@test "practica: warns before a worse attempt replaces a better one, and lists the progress" {
    run -0 "$KIT/scripts/practica.sh" --alumno ana
    has "Lo siguiente: lab07"
    same "$(ls -A)" ""
    submit ana
    run -0 practise ana lab07 0 1 1 1 x
    matches "100.*sustituir" "${output%%Tu predicción*}"
    matches "peor.*100" "${output%%ya existía*}"
    matches 'mejor.*100'
    matches '^Entrega.* entregas/ana-lab07.anterior-1.txt$'
    has "25 de 100"
    same "${lines[-1]}" "Predicciones: 1 de 4"
    run -0 "$KIT/scripts/practica.sh" --alumno ANA
    matches '^lab07 +25 +2  ¿Cuándo empieza.*tu mejor nota: 100'
    matches '^reto10 +- +-  La caja negra'
    has "Lo siguiente: lab08"
}

# next_after LAB...: what the progress list suggests to a student who has handed those in.
next_after() {
    rm -rf entregas
    mkdir entregas
    for lab; do sed "s/lab07/$lab/" "$FORMAT_1" >"entregas/ana-$lab.txt"; done
    "$KIT/scripts/practica.sh" --alumno ana | grep -oP 'Lo siguiente: \K\w+'
}

@test "practica: what comes next is the first gap in the index's path that the student is on" {
    same "$(next_after lab07 lab15 reto05 reto10)" lab08
    same "$(next_after lab{07,08,10,15})" reto05
    same "$(next_after lab{07,08,10,15} reto0{4,5})" lab01
    same "$(next_after lab0{1,2,4})" lab03
    same "$(next_after lab0{1..8})" lab09
    same "$(next_after lab{01..19} reto0{1,4,5})" reto02
    same "$(next_after lab{01..19} reto{01..10})" ""
    edit labs/README.md '/El corto/s/lab08/lab12/'
    same "$(next_after lab07)" lab12
}

@test "practica: an answer may be arithmetic, and its result is what is stored" {
    run -0 practise ana lab07 '56+32768*24' '(1,5 + 0.5) × 2 MiB' '32 768 / 4' '-2*-3' x
    same "$(grep -oP '^[^=]+ > [^=]+ = \K\S+' entregas/ana-lab07.txt | xargs)" "786488 4096 8192 6"
    for refused in '2*32.768' '1/0' '2*' '(2' '2^10' '2*página' '512 + 2 MiB'; do
        run -2 practise eva lab07 "$refused" 1 1 1 x
    done
    same "$(ls entregas)" ana-lab07.txt
}

@test "practica and nuevo refuse the handouts' ID, typed as it stands" {
    for id in ID id; do
        run -2 practise $id lab07 1 1 1 1 x
        has "tu identificador"
        run -2 "$KIT/scripts/practica.sh" --alumno $id
        run -2 "$KIT/scripts/nuevo.sh" --alumno $id reto10
    done
    same "$(ls -A)" ""
    run -0 "$KIT/scripts/practica.sh" --alumno Ida
}

# bats test_tags=slow
@test "practica: a challenge with every budget omitted is told that it has no grade" {
    edit expected/reto05.txt '1,/^controles/s/^(([^|#]*[|]){4})[^|]*[|]/\1 valgrind |/'
    attempt reto05 "$ROOT/expected/soluciones/reto05"
    PATH=$(path_without 'valgrind*') run -0 practise ana trabajo/reto05 a b c
    has "no tiene nota"
    has "Sin nota: esta máquina" "${lines[-1]}"
    lacks "Entrega este archivo"
}

# bats test_tags=slow
@test "practica: says why a right answer and its measurement disagree" {
    mib=$(mib_of ana)
    CFLAGS=-O0 "$KIT/scripts/nuevo.sh" lab07
    sed -i 's/inicio\[i\] = 1/(void)inicio[i]/' trabajo/lab07/fases_memoria.c
    CFLAGS=-O0 run -0 practise ana trabajo/lab07 0 "$((mib / 2)) MiB" 1 1 x
    has "se sale de su rango" "$(grep -A1 Acertaste <<<"$output")"
    run -0 --separate-stderr grade entregas
    same "$(column nota)" 50
}

# bats test_tags=slow
@test "practica: a challenge stores its source and diagnosis, and only a right program earns its ranges" {
    hand() { printf '%s\n' tiempo.sh 'un pico que crece' 'leo línea a línea' | "$KIT/scripts/practica.sh" --alumno "$1" trabajo/reto05; }
    attempt reto05 "$ROOT/labs/reto05"
    run -0 hand shipped
    lacks superado
    attempt reto05 "$ROOT/expected/soluciones/reto05" '$a /*\n== salida ==\n“caf\xe9” */'
    run -0 hand solved
    has "Reto superado."
    has "$(sed '/./s/^/ /; s/^/|/' "$ROOT"/expected/soluciones/reto05/*.c)" "$(<entregas/solved-reto05.txt)"
    echo 'int main(void) { return 0; }' | tee trabajo/reto05/*.c
    hand empty

    PATH=$(path_without cc gcc clang valgrind) run -0 --separate-stderr grade entregas
    same "$(column nota)" "0|0|100"
    has "Herramienta: tiempo.sh Mostró: un pico que crece Cambié: leo línea a línea"
    run -2 practise ana reto05
    has trabajo/reto05
}

@test "practica: a mistake in a question names its line" {
    edit expected/lab07.txt '1i error | 1000 por 1024 | 1'
    run -2 practise ana lab07
    matches "expected/lab07.txt, línea 1: .*error"
    edit expected/lab07.txt '1c pregunta | f | x | 1 | KiB | ¿?\nerror | inventada | 1'
    run -2 practise ana lab07
    matches "línea 2: .*inventada"
}

# bats test_tags=slow
@test "whatever ID practica accepts, calificar grades" {
    accepted=0
    for id in $'Ana\xc2\xa0Gil' $'\xc2\xa0Eva' $'\xef\xbb\xbfLuz' 'a  b: "c", =d' 李明 $'Pe\xf1a' $'a\xc2\x85b' $'a\tb' $'\xc2\xa0'; do
        if practise "$id" lab07 1 1 1 1 x >out 2>&1; then accepted=$((accepted + 1)); else has "el identificador" "$(<out)"; fi
    done
    same $accepted 5
    run -0 --separate-stderr grade entregas
    same "$(grep -c ,lab07,calificada, <<<"$output")" 5
}

@test "practica: an endless input with no answers is refused at once" {
    run -2 timeout 20 "$KIT/scripts/practica.sh" --alumno=z lab07 </dev/zero
    has "bytes nulos"
    run -2 timeout 20 "$KIT/scripts/practica.sh" --alumno=z lab07 < <(yes '')
    has 10000
    same "$(ls -A entregas)" ""
}

@test "practica: probes only the tools that the lab's ranges name, and keeps what they said" {
    fake valgrind "touch '$PWD/probed'; exit 1"
    hand() { printf '%s\n' 1 1 1 1 x | PATH=$BATS_TEST_TMPDIR/bin:$PATH "$KIT/scripts/practica.sh" --alumno "$1" lab07; }
    hand ana
    same "$(ls)" entregas
    edit expected/lab07.txt '1i inicio | Rss | 0 | = | valgrind | r'
    hand eva
    rm probed
    run -0 --separate-stderr grade entregas
    same "$(column rangos_omitidos) $(column rangos_mal)" "0|1 1|0"
}

# bats test_tags=slow
@test "practica: a challenge is built from what it stores, as --rejuzgar will build it" {
    refused() {
        run -2 practise ana trabajo/reto05 a b c
        matches "subcarpetas.*Makefile"
        has "$1"
    }
    "$KIT/scripts/nuevo.sh" reto05
    cp "$ROOT"/expected/soluciones/reto05/* trabajo/reto05
    mkdir trabajo/reto05/inc
    touch trabajo/reto05/inc/x.h
    echo '#include "inc/x.h"' >trabajo/reto05/more.c
    refused "trabajo/reto05 no compila"
    echo 'int more = X;' >trabajo/reto05/more.c
    CFLAGS=-DX=1 refused "trabajo/reto05 no compila"
    sed -i 's/^CFLAGS.*/& -DX=1\nLDLIBS = -lm/' trabajo/reto05/Makefile
    refused "trabajo/reto05 no compila"
    printf '#include <math.h>\ndouble more(double x) { return cos(x); }\n' >trabajo/reto05/more.c
    long=trabajo/reto05/$(printf 'x%.0s' {1..70}).h
    touch "$long"
    refused "un nombre que no vale"
    same "$(ls -A entregas 2>/dev/null)" ""
    rm "$long"
    run -0 practise ana trabajo/reto05 a b c
    has "Nota de este intento: 100"
}

# bats test_tags=slow
@test "practica: a refusal is replayed on the student's own program, which the next edit changes" {
    "$KIT/scripts/nuevo.sh" reto05
    echo 'int main(void) { return 0; }' >trabajo/reto05/anonimizar.c
    run -0 practise ana trabajo/reto05 a b c
    has "{ trabajo/reto05/anonimizar <resultados/reto05/entrada.txt"
    trabajo/reto05/anonimizar
}

# bats test_tags=slow
@test "practica: Ctrl-D keeps what was typed, and says where; nothing typed saves nothing" {
    attempt reto05 "$ROOT/expected/soluciones/reto05"
    in_a_terminal trabajo/reto05 'Qué herramienta' '\004'
    same "$status $(ls -A entregas)" "2 "
    in_a_terminal trabajo/reto05 'Qué herramienta' '  ' 'sirvió?   ' '\003'
    same "$status $(ls -A entregas)" "130 "
    in_a_terminal trabajo/reto05 'Qué herramienta' 'massif\n' 'Qué mostró' '\004'
    same "$status $(ls -A entregas)" "0 ana-reto05.txt"
    has $'Herramienta: massif\n\n== fin' "$(<entregas/ana-reto05.txt)"
    has "a medias"
    in_a_terminal lab07 'Tu predicción' '0\n7 MiB\n' 'minflt\|fallos' '\004'
    same $status 2
    has entregas/.ana-lab07.borrador-1
}
