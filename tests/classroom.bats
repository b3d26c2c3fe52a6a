#!/usr/bin/env bats
# shellcheck source=support/helpers.bash
. "$BATS_TEST_DIRNAME/support/helpers.bash"

# practise ID LAB LINE...: with a stand-in for Valgrind, which takes long to start and only lab 10 uses.
practise() {
    local PATH=$PATH
    [[ $2 == lab10 ]] || { fake valgrind true && PATH=$BATS_TEST_TMPDIR/bin:$PATH; }
    printf '%s\n' "${@:3}" | "$KIT/scripts/practica.sh" --alumno "$1" "$2"
}
grade() { "$KIT/scripts/calificar.sh" "$@"; }
first_line() { practise "$1" "$2" 2>/dev/null | sed -n 1p; }
mib_of() { first_line "$1" lab07 | grep -oP -- '--mib \K\d+'; }

# A submission with every prediction right.
submit() {
    local mib
    mib=$(mib_of "$1")
    practise "$1" lab07 0 "$((mib / 2)) MiB" $((mib * 524288 / PAGE)) 0 "${2:-Solo ocupa lo escrito.}" >/dev/null
}

@test "practica: the same ID gets the same numbers, and neighbours different ones" {
    same "$(mib_of Ana)" "$(mib_of ana)"
    same "$(for id in a20{08..13}; do mib_of "$id"; done | sort -u | wc -l)" 6
}

@test "practica: names the classic wrong answers" {
    mib=$(mib_of ana)
    run -0 practise ana lab07 "$mib MiB" $((mib * 524288 / PAGE)) $((mib * 1048576 / PAGE)) "$mib MiB" x
    for name in "virtual por residente" "páginas por KiB" "el total por el cambio" "el pico por el valor actual"; do
        has "No ($name)"
    done
    run -0 practise ana lab10 896000 "512 KiB" 0 x
    has "No (1000 por 1024)"
    same "$(grep -c Acertaste <<<"$output")" 2
    read -r n private common < <(first_line ana lab12 | grep -oP -- '--\w+ \K\d+' | xargs)
    run -0 practise ana lab12 1 1 $((n * (private + common))) x
    has "No (RSS sumado por memoria física)"
}

@test "practica: asks again, and saves nothing if the input ends" {
    run -2 practise ana lab07 32.768 nada 0
    same "$(grep -c 'Tu predicción' <<<"$output")" 4
    same "$(ls -A entregas)" ""
    run -2 practise ../ana lab07
    has "nombre de archivo"
}

@test "practica: no earlier submission is lost" {
    for text in primera segunda tercera; do submit ana $text; done
    same "$(grep -hxE 'primera|segunda|tercera' entregas/ana-lab07.{anterior-1.,anterior-2.,}txt | xargs)" "primera segunda tercera"
    run -0 --separate-stderr grade entregas
    same "$(grep -c ,duplicada, <<<"$output")" 2
    matches '^ana,lab07,calificada,.*tercera'
}

@test "calificar: a format 1 submission keeps its grade" {
    run -0 --separate-stderr grade "$ROOT/tests/fixtures/format-1"
    matches '^ana,lab07,calificada,28,0,0,3,4,88,virtual por residente,'
    has "1  virtual por residente" "${stderr:?}"
}

@test "calificar: reads a platform's export, and every bad file gets its row" {
    submit "José Ñ" '=HYPERLINK("x"), $(touch pwned)'
    good="entregas/José Ñ-lab07.txt"
    mkdir -p "class/José Ñ_12_assignsubmission_file_/más"
    sed '1s/^/\xef\xbb\xbf/; s/$/\r/' "$good" >"class/José Ñ_12_assignsubmission_file_/más/mi entrega.txt"
    head -n 60 "$good" >class/cut
    sed 's/^alumno: .*/alumno: José O/' "$good" >class/copied
    sed 's/^laboratorio: .*/laboratorio: ..\/x/' "$good" >class/nolab
    sed 's/formato 1/formato 2/' "$good" >class/future
    sed 's/^FASE: inicio/&\nx=1; x=2/' "$good" >class/twice
    iconv -f UTF-8 -t UTF-16 "$good" >class/wide
    cp "$ROOT/lab07/fases_memoria" class/$'=bin\nary\xff'
    head -c 2000000 /dev/zero >class/big
    mkfifo class/pipe
    : >class/-empty
    run -0 --separate-stderr grade class
    same ${#lines[@]} 12
    has "José Ñ,lab07,calificada,28,0,0,4,4,100,,\"'=HYPERLINK(\"\"x\"\"), \$(touch pwned)\""
    for row in 'dañada.*cut,está cortada' 'parámetros ajenos.*copied,le tocaba --mib' 'ajena.*nolab' 'future.*formato 2' \
        'dañada.*twice.*dos veces' 'wide.*UTF-16' "ajena.*'=bin\?ary\?" 'demasiado grande' 'ajena.*pipe' "'-empty.*vacío"; do
        matches "$row"
    done
    same "$(find . -name pwned)" ""
}

@test "calificar: uses the instructor's ranges and the student's environment, and no verdict in the file" {
    submit ana
    sed -i -E 's/(permisos=)"---p"/\1"rw-p"/; s/^FASE: inicio/BIEN todo\n&/; s/^  fallos=1/  fallos=0; causa="no"/' entregas/*
    run -0 --separate-stderr grade entregas
    has "ana,lab07,calificada,21,1,6,4,4,98"
    edit expected/lab07.txt 's/"---p"/"rw-p"/'
    run -0 --separate-stderr grade entregas
    has "ana,lab07,calificada,22,0,6,4,4,100"
}

@test "practica: a mistake in a question names its line" {
    edit expected/lab07.txt '1i error | 1000 por 1024 | 1'
    run -2 practise ana lab07
    has "expected/lab07.txt, línea 1: un error debe ir debajo"
    edit expected/lab07.txt '1c pregunta | f | x | 1 | KiB | ¿?\nerror | inventada | 1'
    run -2 practise ana lab07
    has "línea 2: «inventada» no está"
}

@test "informe: one self-contained page, where a failing lab does not stop the rest" {
    edit labs/lab03/compartir.c 's/^    exigir_memoria/    fallar("<script>roto");\n&/'
    echo 'f | x | 1 | = | lua54 | r' >"$KIT/expected/lab14.txt"
    PATH=$(path_without 'lua*') run -0 "$KIT/scripts/informe.sh" lab03 lab07 lab14
    output=$(<resultados/informe.html)
    matches '#lab03.*class="MAL"'
    matches '#lab07.*ocupar RAM.*class="BIEN"'
    matches '#lab14.*class="OMITIDA"'
    has "&lt;script&gt;roto"
    has "smaps=1"
    lacks "<script"
    lacks http
    has VmSize "$(grep -oP 'base64,\K[^"]+' <<<"$output" | base64 -d)"
}

@test "calificar: tells students apart, and names what is wrong with an edited file" {
    submit Peña $'explicaci\xf3n'
    submit Pena
    sample=$ROOT/tests/fixtures/format-1/ana-lab07.txt
    sed 's/= 45056 KiB$/= 44 MiB/' "$sample" >entregas/unit
    cat "$sample" "$sample" >entregas/two
    sed '/^== entorno/,/^== pred/{/^==/!d}' "$sample" >entregas/hollow
    run -0 --separate-stderr grade entregas
    for row in '^Peña,lab07,calificada' '^Pena,lab07,calificada' 'calificada,28,0,0,3,4,.*unit' \
        'dañada.*two.*más de una entrega' 'dañada.*hollow.*entorno.*vacía'; do
        matches "$row"
    done
}

@test "calificar: a question that cannot be evaluated costs the student nothing" {
    edit expected/lab07.txt '$a pregunta | RW sin tocar | Rss | regoin / 1024 | KiB | ¿?'
    run -0 --separate-stderr grade "$ROOT/tests/fixtures/format-1"
    matches 'calificada,28,0,0,3,4,88,.*regoin'
}

@test "calificar: an ID is one student in any letter case, however its accents are stored" {
    for id in PEÑA Peña $'Pen\xcc\x83a'; do submit "$id"; done
    run -0 --separate-stderr grade entregas
    same "$(cut -d, -f3 <<<"$output" | sort | xargs)" "calificada duplicada duplicada estado"
}

@test "whatever ID practica accepts, calificar grades" {
    accepted=0
    for id in $'Ana\xc2\xa0Gil' $'\xc2\xa0Eva' $'\xef\xbb\xbfLuz' 'a  b: "c", =d' 李明 $'Pe\xf1a' $'a\xc2\x85b' $'a\tb' $'\xc2\xa0'; do
        if practise "$id" lab05 1 1 x >out 2>&1; then accepted=$((accepted + 1)); else has "el identificador" "$(<out)"; fi
    done
    same $accepted 5
    run -0 --separate-stderr grade entregas
    same "$(grep -c ,lab05,calificada, <<<"$output")" 5
}

@test "calificar: grades the odd IDs that the first release accepted" {
    run -0 --separate-stderr grade "$ROOT/tests/fixtures/odd-ids"
    matches '^Ana Gil,lab12,calificada,'
    matches '^Pe\?a,lab12,calificada,'
}
