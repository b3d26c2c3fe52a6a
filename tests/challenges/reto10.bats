#!/usr/bin/env bats
# The grader's odds are in core/box.c, and a whole class is in proofs/boxes.sh.
# shellcheck source=../support/helpers.bash
. "$BATS_TEST_DIRNAME/../support/helpers.bash"
# shellcheck source=../support/class.bash
. "$BATS_TEST_DIRNAME/../support/class.bash"

BOX=trabajo/reto10/caja
box_for() { "$KIT/scripts/nuevo.sh" --alumno "$1" reto10; }
give_up() { yes 'no sé' | head -n 10 | "$KIT/scripts/practica.sh" --alumno "$1" reto10; }

opens() {
    box_for "$1"
    "$ROOT/expected/soluciones/reto10/abrir.sh" $BOX >answers
    run -0 "$KIT/scripts/practica.sh" --alumno "$1" trabajo/reto10 <answers
    same "${lines[-1]}" "Predicciones: 6 de 6"
}

@test "reto10: the solution opens a box by measuring, and calificar agrees" {
    opens "Peña \"O’Neil\" \$x\\"
    run -0 --separate-stderr grade --comentarios comments entregas
    has ",reto10,calificada,0,0,0,6,6,100,"
    has "Nota: 100 de 100" "$(cat comments/*/comentarios.txt)"
    has $'El fallo de dos órdenes: sus bytes\n    1 de 1 aciertan' "$(<comments/resumen.txt)"
}

# bats test_tags=slow
@test "reto10: it tells all six kinds apart, in boxes from an installed kit and from the students' tarball" {
    copy_kit
    make -s -C "$KIT" install dist-alumnos PREFIX="$PWD/my prefix"
    tar -xzf "$KIT"/memlab-*-alumnos.tar.gz
    cp -a "$KIT/.build" memlab-*-alumnos
    rm -r "$KIT"
    KIT="$PWD/my prefix/lib/memlab"
    opens a
    opens c
    KIT=$(echo "$PWD"/memlab-*-alumnos)
    opens d
    same "$(cut -sd '|' -f2 entregas/* | sort -u | wc -l)" 6
}

@test "reto10: two boxes differ in their label alone, and no name tells a kind" {
    need nm
    box_for ana
    same "$(ls -A trabajo/reto10)" caja
    cp $BOX first
    LDFLAGS=-Wl,--build-id=none box_for eva
    LDFLAGS=-Wl,--build-id=none box_for eve
    same "$(cmp -l $BOX $BOX.anterior-2 | wc -l)" 1
    cmp first $BOX.anterior-1
    has " atender" "$(nm $BOX)"
    same "$(grep -aoiE 'perdid|cache|mapeo|hilo|hueco|acotad|reserva|debug_line' $BOX)" ""
}

@test "reto10: only the box of the next attempt can be answered, and the student's files stay" {
    run -2 "$KIT/scripts/nuevo.sh" reto10
    has "--alumno ID"
    run -2 give_up ana
    has "nuevo.sh --alumno ana reto10"
    box_for ana
    echo mine >trabajo/reto10/notes
    run -2 box_for ANA
    has "no se toca"
    run -2 give_up eva
    has "de otro identificador"
    run -0 give_up ana
    same "$(grep -c 'No lo encontraste' <<<"$output")" 3
    run -2 give_up ana
    has "ya contestaste"
    run -0 box_for ana
    has "intento 2"
    same "$(cd trabajo/reto10 && echo *)" "caja caja.anterior-1 notes"
    rm -r entregas
    run -0 give_up ana
    has "Es tu intento 2"
    run -2 "$KIT/scripts/comprobar.sh" trabajo/reto10
    has "no tiene fuentes ni juez"
}

@test "reto10: a stored submission keeps its grade, and is told about its decoy" {
    run -0 --separate-stderr grade --comentarios comments "$ROOT/tests/fixtures/reto10"
    has "f,reto10,calificada,0,0,0,3,6,50,"
    has "«cerrar» llena una caché acotada" "$(<comments/f/comentarios.txt)"
}

@test "reto10: the handout's commands run, and the box reads orders as people type them" {
    ln -s "$ROOT/scripts" scripts
    awk '/^```/ { inside = $0 == "```sh"; next } inside' "$ROOT/labs/reto10/README.md" |
        sed 's/--alumno ID/--alumno ana/' >commands
    run -0 bash -e -o pipefail commands
    has "$($BOX --ayuda | tail -n 1 | xargs)" "$(<"$ROOT/labs/reto10/README.md")"
    run -2 $BOX < <(printf '\xef\xbb\xbfABRIR 1\r\n\r\n  sumar\t2\nsumar\n')
    has $'abrir 1: hecho\nsumar 2: hecho\ncaja: la línea 4 no es'
}
