#!/usr/bin/env bats
# shellcheck source=../support/helpers.bash
. "$BATS_TEST_DIRNAME/../support/helpers.bash"

check() { "$KIT/scripts/comprobar.sh" "$@"; }

# ranges ROW...: replaces expected/lab07.txt in a copy of the kit. Unless the test has made a whole copy, it is one
# that can only check saved output.
ranges() {
    if [[ $KIT == "$ROOT" ]]; then
        KIT="$BATS_TEST_TMPDIR/small kit"
        mkdir -p "$KIT"/{scripts,.build/anfitrion,labs/lab07,expected}
        cp -r "$ROOT"/scripts/{comprobar.sh,lib} "$KIT/scripts"
        cp "$ROOT/expected/confusiones.txt" "$KIT/expected"
        ln -s "$ROOT/.build/anfitrion/nucleo" "$KIT/.build/anfitrion"
        ln -s "$ROOT/lab00" "$KIT"
        echo '%: ; @:' >"$KIT/Makefile"
    fi
    printf '%s\n' "$@" >"$KIT/expected/lab07.txt"
}

@test "comprobar: MAL gives the value, the range and the reason" {
    ranges 'f | Δx | n - 1 | n * 2 | | Porque sí.'
    run -1 check lab07 - <<<$'n: 5\nFASE: e\nx=1\nFASE: f\nx=12 KiB (+5)\nFIN'
    matches '^MAL     f > Δx = 11 KiB;.* 10 KiB.* Porque sí.$'
}

@test "comprobar: a verdict gives the limit that was passed, in one unit and with the decimals that it needs" {
    rows=('unidad | KiB | x y' 'se dice | y | MiB | 1024') before='FASE: e' after='FASE: f' wanted=()
    says() { # KEY MIN MAX VALUE WORDS; the value before was 0
        rows+=("f | ${1%?}s${#wanted[@]}.${1: -1} | $2 | $3 | | r")
        before+=$'\n'"s${#wanted[@]}: ${1: -1}=0 ${4#* }" after+=$'\n'"s${#wanted[@]}: ${1: -1}=$4"
        wanted+=("$5. r")
    }
    says x 0 264 '401500 B' 'como mucho 264 KiB; el tuyo, 392 KiB'
    says x 10 '99 / 2' '70 KiB' 'como mucho 49 KiB'
    says x '10 / 3' '*' '1.5 KiB' 'al menos 3.4 KiB'
    says x 10 16 '7 KiB' 'entre 10 y 16 KiB'
    says Δx -264 32 '40 KiB' 'que subiera como mucho 32 KiB'
    says Δx -264 32 '-300 KiB' 'que bajara como mucho 264 KiB'
    says Δx -50 -30 '0 KiB' 'que bajara entre 30 y 50 KiB'
    says Δx 0 = '4 KiB' 'que no cambiara'
    says Δx 0 16 '-4 KiB' 'que no bajara'
    says y 1 8448 '66000 KiB' 'como mucho 8.25 MiB; el tuyo, 64.45 MiB'
    says y 1 8448 '8449 KiB' 'como mucho 8.25 MiB; el tuyo, 8.251 MiB'
    says Δy -9 1024 '2048 KiB' 'que subiera como mucho 1 MiB; el tuyo sube 2 MiB'
    ranges "${rows[@]}"
    run -1 check lab07 - <<<"$before"$'\n'"$after"$'\nFIN'
    same "$(sed -n 's/^MAL .*; se esperaba //p' <<<"$output")" "$(printf '%s\n' "${wanted[@]}")"
}

@test "comprobar: --pista gives a handout's hints one at a time, in plain text" {
    run -2 check --pista trabajo/reto03
    has nuevo.sh
    run -2 check --pista lab07
    for handout in "$ROOT"/labs/reto*/README.md; do
        folder=trabajo/$(basename "${handout%/*}")
        mkdir -p "$folder"
        for ((n = 1; n <= $(sed '1,/^## Pistas/d; /^## /,$d' "$handout" | grep -c '^<details>'); n++)); do
            run -0 check --pista "$folder"
            same "$(grep -o '^Pista [0-9]*' <<<"$output")" "Pista $n"
            for markup in '```' '](' '</'{details,summary}; do lacks "$markup"; done
        done
        has "Era la última."
    done
    run -0 check --pista reto03
    has "Pista 1: La pregunta"
    has "(laboratorio 09)"
    has "    valgrind --leak-check=full"
    has "ya las habías visto"
}

# bats test_tags=slow
@test "comprobar: output cut at any line never passes" {
    save 2
    for ((n = 0; n < $(wc -l <saved); n += 5)); do
        run -1 check lab07 - < <(head -n $n saved)
        has FALTA
    done
    run -1 check lab07 - < <(sed '$d' saved)
    has "FALTA   FIN"
}

@test "comprobar: another lab's output never passes, nor do two runs in one file" {
    run -1 check lab07 - < <("$ROOT/lab00/entorno")
    lacks BIEN
    save 2
    run -2 check lab07 - < <(cat saved saved)
    has "sale dos veces"
}

@test "comprobar: a listing with fewer measurements gets BIEN and FALTA, and no MAL" {
    save 2
    sed -E '/región: [mp]|^FIN/d; s/VmSize=[^;]*; //; s/ \([-+0-9]*\)//g' saved >short
    run -1 check lab07 short
    has "BIEN    primera mitad escrita > Δminflt"
    has "FALTA   primera mitad escrita > región.Rss"
    lacks MAL
}

@test "comprobar: NA and a missing parameter are FALTA, with the cause" {
    ranges 'f | x | 0 | = | | a' 'f | y | tamano | = | | b' 'f | y | 1 / cero | = | | c'
    run -1 check lab07 - <<<$'cero: 0\nFASE: f\nx=NA; y=0; causa="sin permiso"\nFIN'
    has "FALTA   f > x = NA: sin permiso"
    matches '^FALTA .*«tamano».*línea 2'
    has "divide entre cero"
}

@test "comprobar: output as people save it gives the same verdicts" {
    save 2
    run -0 check lab07 - <saved
    clean=$output
    for damage in 's/$/\r/' '1s/^/\xef\xbb\xbf/' G 's/^ */\t/; s/$/  /' 's/ó/o\xcc\x81/g' \
        '1i Práctica: 7\nana@pc:~$ LANG=C ./lab07/fases_memoria' '$a ana@pc:~$' \
        's/^/> /' 's/^/>> > /' 's/"\([^"]*\)"/“\1”/' 's/"/”/g' 's/"\([^"]*\)"/«\1»/' 's/"/“/'; do
        run -0 check lab07 - < <(sed "$damage" saved)
        same "$output" "$clean"
    done
    run -0 check lab07 - < <(tr '[:upper:]' '[:lower:]' <saved)
    run -0 check lab07 - < <(LC_ALL=C.UTF-8 sed 's/.*/\U&/' saved)
}

@test "comprobar: output that a mail program wrapped passes, or is refused by line, and is never blamed" {
    save 64
    for width in 40 50 60 64 68 72 76; do
        fold -sw $width saved >soft
        sed 's/ $//; s/^/> /' soft >quoted
        fold -w $width saved >hard
        for pasted in soft quoted hard; do
            run check lab07 $pasted
            [[ $status == 0 ]] || matches "$pasted, línea [0-9]+: .*partida"
            lacks MAL
        done
    done
}

@test "comprobar: a submission quoted in a mail is refused as such" {
    run -2 check lab07 - < <(sed 's/^/> /' "$(grep -rl '^laboratorio: lab07' "$ROOT/tests/fixtures/format-2" | head -n 1)")
    has citada
}

@test "comprobar: curly quotes inside a text stay as they are" {
    ranges 'f | x | "a=“b”" | = | | r'
    run -0 check lab07 - <<<$'FASE: f\nx="a=“b”"\nFIN'
}

on_terminal() { script -qec "stty cols 80; $(printf '%q ' "$KIT/scripts/comprobar.sh" "$@")" /dev/null </dev/null | tr -d '\r'; }

@test "comprobar: a terminal shows each failure once, then what passed, then each reason to omit" {
    ranges 'f | a | 1 | = | | r' 'f | m | 1 | = | magia | r' 'f | b | 1 | = | | r' 'f | n | 1 | = | magia | r' \
        'f | c | 1 | = | | r' controles 'f | b | 0 | 1 | | r' 'f | d | 1 | = | | r'
    printf 'FASE: capacidades\nmagia=0; causa="no hay"\nFIN\n' >report
    printf 'FASE: f\na=1; b=2; c=1; d=2\nFIN\n' >saved
    run on_terminal --entorno report lab07 saved
    same "$(grep -oE '^(MAL +f > .|BIEN +[0-9]+|OMITIDA [0-9]+|BIEN|OMITIDA)' <<<"$output" | xargs)" "MAL f > b MAL f > d BIEN 2 OMITIDA 2"
    run -1 check --entorno report lab07 saved
    same "$(grep -cE '^(BIEN|MAL|OMITIDA)' <<<"$output")" 7
}

@test "comprobar: a terminal shows a cut first, and folds what it left out" {
    save 2
    head -n 20 saved >short
    run on_terminal lab07 short
    has "FALTA   FIN" "${lines[1]}"
    between ${#lines[@]} 3 8
}

@test "comprobar: on a terminal a pass shows its figures, and each of several takes a line" {
    save 2
    run on_terminal lab07 saved
    has "región.Rss = 1024 KiB"
    between ${#lines[@]} 8 20
    run on_terminal lab07 saved saved saved
    same "$(grep -c ^BIEN <<<"$output") ${#lines[@]}" "3 4"
}

@test "expected/ ends with format 1's questions, and a question added below them is asked today" {
    for file in "$ROOT"/expected/lab*.txt; do
        same "$(sed '/^controles/q' "$file" | grep -H --label="$file" '^formato 1')" ""
        lacks 1 "$(grep ^formato "$file" | tail -n 1)"
    done
}

@test "comprobar: other encodings are refused by name" {
    save 2
    for encoding in UTF-16 LATIN1; do
        run -2 check lab07 - < <(iconv -f UTF-8 -t $encoding saved)
        has "guárdalo como UTF-8"
    done
}

@test "comprobar: a NUL byte is shown as ?" {
    ranges 'f | x | 1 | = | | a~b'
    sed -i 's/~/\x00/' "$KIT/expected/lab07.txt"
    run -1 check lab07 - <<<$'FASE: f\nx=2\nFIN'
    has "a?b"
}

@test "comprobar: saved output is never code" {
    run -1 check lab07 - <<<$'página: $(touch x); región: system("touch x")\nFASE: `touch x`\nRss="$(touch x)"\nFIN'
    [[ ! -e x ]]
}

@test "comprobar: a syntax error in expected/ names its line" {
    for bad in 'f | x | 1' 'f | x | 1 + | 2 | | r' 'f | x | (1 | 2 | | r' 'f | x | 1 2 | 3 | | r' \
        'f | x | 1 | | | r' 'f | x | * | * | | r' 'f | x | system("id") | = | | r' 'f | x | 1,5 | 2 | | r' \
        'f | x | "a" | "b" | | r' 'f | x | min(1) | = | | r' 'f | x | 32.768 | = | | r'; do
        ranges '# comment' 'f | x | 1 | = | | r' "$bad"
        run -2 check lab07 /dev/null
        has "expected/lab07.txt, línea 3:"
    done
}

@test "comprobar: a question may name only the lab's options" {
    ranges 'f | x | 1 | = | | r' 'pregunta | f | x | 1 | B | ¿Y {mib} MiB, {} o {x = 1}?' 'opción | --mib | 1 | 9 | 1 | n'
    run -0 check lab07 - <<<$'FASE: f\nx=1\nFIN'
    for typo in '{mb}' '{MiB}' '{mib} {común}'; do
        ranges 'f | x | 1 | = | | r' "pregunta | f | x | 1 | B | ¿Y $typo?" 'opción | --mib | 1 | 9 | 1 | n'
        run -2 check lab07 /dev/null
        has "expected/lab07.txt, línea 2: «${typo#* }»"
    done
}

@test "comprobar: a range that nothing could meet names its line" {
    ranges 'f | x | 1 | 10 | | r' 'f | x | n * 2 | n | | Porque sí.'
    run -1 check lab07 - <<<$'n: 5\nFASE: f\nx=11\nFIN'
    matches '^MAL .*línea 2 .* Porque sí.$'
    lacks "línea 1"
    ranges 'f | x | {y} | 5 | | Porque sí.'
    run -1 check lab07 - <<<$'FASE: f\nx=4; y=9\nFIN'
    matches '^MAL     f > x = 4;.* Porque sí.$'
    lacks línea
}

@test "comprobar: seeded formulas agree with bash" {
    RANDOM=7
    rows=() text=$'a: 7; b: 5000000000\nFASE: f'
    # shellcheck disable=SC2034 # the formulas read them
    a=7 b=5000000000 operators=(+ - '*' '<' '==')
    for ((i = 0; i < 100; i++)); do
        formula="-a ${operators[RANDOM % 3]} ($((RANDOM % 99)) ${operators[RANDOM % 5]} a) * b"
        rows+=("f | x$i | $formula | = | | r")
        text+=$'\n'"x$i=$((formula))"
    done
    ranges "${rows[@]}"
    run -0 check lab07 - <<<"$text"$'\nFIN'
    has "100 bien"
}

@test "comprobar: globs cover every match, and formulas can cite other measurements" {
    ranges 't=* | PID *.RSS | {inicio > base} | max({tope}, 3) | | r'
    text=$'FASE: inicio\nbase=2\nFASE: t=1\ntope=9\nPID 1: RSS=2\nPID 2: RSS=9\nFASE: t=2\ntope=0\nPID 1: RSS='
    run -0 check lab07 - <<<"${text}3"$'\nFIN'
    has "en los 3 casos"
    run -1 check lab07 - <<<"${text}4"$'\nFIN'
    matches '^MAL     t=2 > PID 1.RSS = 4;.* 2 .* 3'
}

# bats test_tags=slow
@test "comprobar: only the given report omits, and all omitted is 77" {
    ranges 'f | x | 1 | = | magia | r'
    text=$'FASE: capacidades\nmagia=0\nFASE: f\nx=2\nFIN'
    run -1 check lab07 - <<<"$text"
    printf 'FASE: capacidades\nmagia=0; causa="no hay"\nFIN\n' >report
    run -77 check --entorno report lab07 - <<<"$text"
    has "OMITIDA f > x: requiere magia: no hay"
}

@test "comprobar: a live run takes its omissions from entorno.sh" {
    copy_kit
    ranges 'inicio | VmSize | 0 | = | gnuplot | r'
    PATH=$(path_without 'gnuplot*') run -77 check lab07
    has "gnuplot no está instalado"
}

@test "comprobar: --tap has a plan, and one line a verdict" {
    ranges 'f | x | 1 | = | | r' 'f | y | 1 | = | | r' 'f | z | 1 | = | magia | r'
    printf 'FASE: capacidades\nmagia=0; causa="no hay"\n' >report
    run -1 check --tap --entorno report lab07 - <<<$'FASE: f\nx=1; y="# TODO"\nFIN'
    same "$(grep -v '^#' <<<"$output")" 'ok 1 - BIEN lab07: f > x = 1
not ok 2 - MAL lab07: f > y = "\# TODO"; se esperaba un número. r
ok 3 - OMITIDA lab07: f > z # SKIP requiere magia: no hay
1..3'
}

# bats test_tags=slow
@test "comprobar: a lab that crashes or hangs fails, even after printing everything" {
    edit labs/lab07/fases_memoria.c 's/return fin\(\);/fin(); __builtin_trap();/'
    run -1 check lab07
    has "lab07 murió por la señal"
    edit labs/lab07/fases_memoria.c 's/__builtin_trap\(\)/pause()/'
    # One second for the lab alone: a busy machine takes longer to compile it.
    edit scripts/base/capturar.c 's/PLAZO = [0-9]+/PLAZO = 1/; s/PLAZO \*/(strstr(*l.orden, "fases_memoria") ? PLAZO : 120) */'
    run -1 check lab07
    has "lab07 no terminó en 1 s"
}

@test "comprobar: bad usage and unreadable input are 2" {
    run -2 check lab99
    has "no existe el laboratorio"
    run -2 check lab07 absent
    has "absent: el archivo no existe"
    run -2 check lab07 .
    run -2 check --nada
    save 2
    run -2 check --entorno saved lab07 saved
    has "no es un informe"
}

@test "a new lab is one folder and one expected/ file" {
    copy_kit
    mkdir "$KIT/labs/lab42"
    printf '#include "salida.h"\nint main(void) { fase("f"); linea(0, cuenta("x", 1)); return fin(); }\n' \
        >"$KIT/labs/lab42/nuevo.c"
    echo 'f | x | 1 | = | | r' >"$KIT/expected/lab42.txt"
    run -0 check lab42
    has "1 bien"
}

@test "comprobar: signs, division and comparisons mean what they say" {
    ranges 'f | x | max(-1, 2 - -1) * -1 | = | | r' 'f | x | 1 / min(0, 1) | = | | r'
    run -1 check lab07 - <<<$'FASE: f\nx=-3\nFIN'
    has "1 bien, 0 mal, 1 faltan"
    ranges 'f | x | 1 < 2 < 3 | = | | r'
    run -2 check lab07 /dev/null
    has "línea 1:"
}

@test "comprobar: points out a capability that the report does not know" {
    ranges 'f | x | 1 | = | smap | r'
    "$ROOT/lab00/entorno" >report
    run -1 check --entorno report lab07 - <<<$'FASE: f\nx=2\nFIN'
    has "no conoce «smap»"
}

# bats test_tags=slow
@test "comprobar: one unreadable output does not hide the others, and a missing medir.sh is named" {
    save 2
    run -0 check lab07 saved saved
    both=${lines[-1]}
    run -2 check lab07 saved absent saved
    has "$both"
    same "$(grep -c '^lab07, saved' <<<"$output")" 2
    run -1 check lab10 - < <("$ROOT/lab10/carga_massif")
    has labs/lab10/medir.sh
}

# bats test_tags=slow
@test "comprobar: repeats a failed run only if the kernel reclaimed or moved pages during it" {
    # A lab whose first $1 runs go wrong, and that moves the counter $2.
    disturbed() {
        rm -f runs && echo 'pgsteal_file 0' >vmstat
        printf '#!/bin/sh\necho run >>runs\n%s\nprintf "FASE: f\\nx=%%s\\nFIN\\n" $(($(wc -l <runs) > %s))\n' \
            "${2:+echo $2 1 >>vmstat}" "$1" >"$KIT/labs/lab07/medir.sh"
        chmod +x "$KIT/labs/lab07/medir.sh"
        check lab07
    }
    copy_kit
    ranges 'f | x | 1 | = | | r'
    edit scripts/nucleo/ordenes/medir.c 's,/proc/vmstat,vmstat,; s/nanosleep.*/(void)!system("sleep 0");/'
    for counter in pgsteal_file pgmigrate_success pgmigrate_fail; do
        run -0 disturbed 1 $counter
        has "el kernel reclamaba"
    done
    run -1 disturbed 1 pgfault
    same "$(wc -l <runs)" 1
    run -1 disturbed 9 pgsteal_file
    lacks kernel
    same "$(wc -l <runs)" 3

    # A burst that lasts four waits, and then one that never ends.
    fake sleep 'echo >>waits; [ $(wc -l <waits) -gt $BURST ] || echo pgmigrate_success 1 >>vmstat'
    BURST=4 PATH=$BATS_TEST_TMPDIR/bin:$PATH run -0 disturbed 1 pgmigrate_success
    same "$(wc -l <waits)" 5
    BURST=999 PATH=$BATS_TEST_TMPDIR/bin:$PATH run -0 disturbed 1 pgmigrate_success
    same "$(wc -l <waits)" 15
}

@test "comprobar: sizes are converted, and a figure of another kind is MAL" {
    save 2
    run -1 check lab07 - < <(sed 's/KiB/MiB/g' saved)
    matches '^MAL     toda la región escrita > región.Rss = 2048 MiB;.* 2048 KiB.* 2097152 KiB'
    run -0 check lab07 - < <(sed 's/Rss=2048 KiB/Rss=2 MiB/; s/Rss=1024 KiB/Rss=1048576 B/; s/2097152 bytes/2 MiB/' saved)
    has "BIEN    toda la región escrita > región.Rss = 2 MiB"
    run -1 check lab07 - < <(sed -E 's/minflt=[0-9]+/& KiB/' saved)
    matches '^MAL .*minflt.*sin unidad'
}

@test "comprobar: a submission gets its own verdicts, under its own environment" {
    sed 's/^  fallos=1/  fallos=0; causa="no"/' "$ROOT/tests/fixtures/format-1/ana-lab07.txt" >mine
    run -0 check lab07 mine
    has " 0 mal, 0 faltan"
    has "OMITIDA RW sin tocar > Δminflt: requiere fallos: no"
    run -2 check lab08 mine
    has "es una entrega de lab07, no de lab08"
    run -2 check lab07 - < <(head -n 60 mine)
    has "está cortada"
}

# bats test_tags=slow
@test "comprobar: a lab that never stops printing, or leaves a child, ends with its verdict" {
    copy_kit
    ranges 'f | x | 1 | = | | r'
    printf 'sleep 600 &\necho $! >child\nprintf "FASE: f\\nx=1\\nFIN\\n"\n' >"$KIT/labs/lab07/medir.sh"
    run -0 check lab07
    eventually is_gone "$(<child)"
    echo 'yes "$(printf %9000s x)"' >"$KIT/labs/lab07/medir.sh"
    run -1 check lab07
    has "lab07 escribió más de 128 MiB"
}

@test "comprobar: controls are brief, optional in saved output, and required of a live run" {
    copy_kit
    ranges 'inicio | VmSize | 1 | 99999 | | r' controles '* | Δmaxrss | -2048 | 99999 | | No baja.' \
        '* | nueva | 1 | = | | r' '* | Rss | 0 | = | magia | r' '* | Pss | 0 | = | magia | r'
    printf 'FASE: capacidades\nmagia=0; causa="no hay"\n' >report
    save 2
    run -0 check --entorno report lab07 saved
    same "${lines[*]:2:2}" "BIEN    1 comprobación más OMITIDA 2 comprobaciones más: requiere magia: no hay"
    run -1 check --entorno report lab07 - < <(sed '0,/maxrss=/s//&99/' saved)
    matches '^MAL     reserva inaccesible > Δmaxrss = .* No baja.$'
    run -1 check --entorno report lab07
    has "FALTA   * > nueva: la medida no aparece"
}

@test "comprobar: a live check runs each case, and sees an option that was ignored" {
    copy_kit
    ranges 'inicio | VmSize | 1 | 99999 | | r' 'caso | --mib 3 | r' 'opción | --mib | 1 | 9 | 1 | region / 1048576' \
        controles 'toda * | Δminflt | 400 | 9000 | | r'
    edit expected/lab07.txt 's/400 \| 9000/32 * 1048576 \/ pagina | 9999/'
    run -1 check lab07
    has "MAL     con --mib 3: toda la región escrita > Δminflt"
    edit labs/lab07/fases_memoria.c 's/exigir_memoria\(mib\)/exigir_memoria(64)/'
    run -1 check lab07
    matches '^MAL     con --mib 3: --mib = 64.* 3'
}

@test "comprobar: a live check reports a wrong answer key, with its line" {
    line=$(grep -n '^pregunta | primera mitad' "$ROOT/expected/lab07.txt" | cut -d: -f1)
    edit expected/lab07.txt "${line}s,region /,region * 0.9 /,"
    run -1 check lab07
    matches "^MAL .*línea $line .*primera mitad escrita > región.Rss.* 32768"
    edit expected/lab07.txt "${line}s,región.Rss,región.Rs,"
    run -1 check lab07
    matches "línea $line .* no da ningún número"
}

# bats test_tags=slow
@test "comprobar: a live check compares each printed change with its figures, and the page size with the kernel's" {
    edit common/salida.c 's/restar\(ahora->valor, antes->valor\)/restar(antes->valor, ahora->valor)/'
    run -1 check lab07
    matches '^MAL     reserva inaccesible > VmSize: .*cambio.* 65536'
    edit labs/lab07/fases_memoria.c 's/getpid\(\), bytes_por_pagina\(\)/& + 1/'
    run -1 check lab07
    matches "^MAL     página = $((PAGE + 1)).* $PAGE"
}

# bats test_tags=slow
@test "comprobar: a live run is held to its changes, causes and prose, and saved output is not" {
    copy_kit
    printf '%s\n' 'dos | x | 2 | = | | Any range.' controles 'con cambio | x' \
        'dos | "hola *" | 2 | = | | Two greetings.' >"$KIT/expected/lab07.txt"
    prints() {
        printf 'FASE: uno\n x=1\n hola antes\nFASE: dos\n %s\n Hola tú\nFIN\n' "$1" >saved
        echo "cat '$PWD/saved'" >"$KIT/labs/lab07/medir.sh"
        run -0 check lab07 saved
        run "-$2" check lab07
    }
    prints 'x=2 (+1); y=NA; hola yo; causa="sin permiso"' 0
    prints 'x=2; hola yo' 1
    matches '^MAL     dos > x: .*cambio.* 1'
    prints 'x=2 (+1); hola yo; causa="sin permiso"' 1
    matches '^MAL     dos > x: .*causa'
    prints 'x=2 (+1); y=NA; hola yo; causa="(null)"' 1
    matches '^MAL     dos > x: .*nulo'
    prints 'x=2 (+1); adiós' 1
    matches '^MAL     dos > "hola …".* 1 .* 2.* Two greetings.$'
    echo 'dos | "[##*..]" | 1 | = | | Half.' >>"$KIT/expected/lab07.txt"
    prints $'x=2 (+1); hola yo\n [...###]' 1
    has 'MAL     dos > dibujo = [...###]'
    has Half.

    echo 'dos | "hola *" | 2 | = | | In the lesson.' >"$KIT/expected/lab07.txt"
    run -2 check lab07
    matches 'línea 1: .*«controles»'
}

# bats test_tags=slow
@test "comprobar: a right output, saved here, never fails for what this machine lacks" {
    PATH=$(path_without 'lua*') "$ROOT/labs/lab15/medir.sh" >saved
    PATH=$(path_without 'lua*') run -0 "$ROOT/scripts/comprobar.sh" lab15 saved
    matches '^OMITIDA .*requiere lua5'
    has "--entorno"

    # A report that is given is the only one that counts, and no lack excuses another row.
    printf 'FASE: capacidades\n  lua54=1\n  lua55=1\nFIN\n' >report
    PATH=$(path_without 'lua*') run -1 "$ROOT/scripts/comprobar.sh" --entorno report lab15 saved
    sed -i 's/bytes=[0-9]*/bytes=1/' saved
    PATH=$(path_without 'lua*') run -1 "$ROOT/scripts/comprobar.sh" lab15 saved
}

@test "comprobar: lab 17's saved output gets one verdict in every script, with swap or without" {
    counts_pages
    "$ROOT/lab17/intercambio" --mib 4 >saved
    run -0 "$ROOT/scripts/comprobar.sh" lab17 saved
    run -0 "$ROOT/scripts/graficar.sh" --formato texto lab17 saved
    lacks "no cumple"
    run -0 "$ROOT/scripts/comprobar.sh" lab17 "$ROOT/labs/lab17/grabada.txt"
    has " 0 omitidas"
}

# bats test_tags=slow
@test "comprobar: a live run that fails only on its prose fails in every script" {
    copy_kit
    ranges 'inicio | VmSize | 1 | * | | r' controles 'inicio | "nunca" | 1 | = | | r'
    run -1 check lab07
    run -0 "$KIT/scripts/graficar.sh" --formato texto lab07
    has "no cumple los rangos"
    run -0 "$KIT/scripts/informe.sh" lab07
    matches '#lab07.*class="MAL"' "$(<resultados/informe.html)"
}

# bats test_tags=slow
@test "comprobar: a lab that cannot run here gives one row and a count, and its recorded run as such" {
    copy_kit
    printf 'inicio | grupo.%s | 0 | * | lua54 | r\n' anon file shmem >"$KIT/expected/lab19.txt"
    PATH=$(path_without 'lua*')
    run -77 check lab19
    same "$(grep -c '^OMITIDA inicio > .*requiere lua54: ' <<<"$output")" 1
    has "OMITIDA 2 comprobaciones más"
    run -0 bash -c "$(grep '^  .*grabada.txt' <<<"$output")"
    has "3 bien"
    run -0 "$KIT/scripts/informe.sh" lab19
    output=$(<resultados/informe.html)
    has "grabada en otra máquina"
    has "memfd escrito"
    has "<img"
}

# bats test_tags=slow
@test "comprobar: a run that a limit cut short is no failure in any script, live or saved" {
    copy_kit
    ranges 'f | x | 1 | = | | r' 'g | x | 1 | = | | r' 'necesita | archivo 900 MiB'
    printf 'echo "FASE: f"; echo x=1; exit 1\n' >"$KIT/labs/lab07/medir.sh"
    run -1 check lab07
    ulimit -f 500000
    run -0 check lab07
    has "OMITIDA g > x: necesita archivo"
    run -0 check lab07 - <<<$'FASE: f\nx=1'
    has "OMITIDA g > x: necesita archivo"
    run -2 "$KIT/scripts/graficar.sh" lab07
    has "necesita archivo"
    run -0 "$KIT/scripts/informe.sh" lab07
    lacks '">MAL' "$(<resultados/informe.html)"
}

# bats test_tags=slow
@test "comprobar: a wrong model in lab 15 is not blamed on the real Lua" {
    "$ROOT/labs/lab15/medir.sh" | sed 's/bytes=16000056 B/bytes=9000056 B/; T; :rest; n; b rest' >saved
    run -1 check lab15 saved
    has "MAL     secuencia reservada > Lua 5.4.bytes"
    lacks "MAL     medido en"
}
