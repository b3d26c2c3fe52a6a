#!/usr/bin/env bats
# Challenge 10's sealed box: its keys, what a student can learn from it, and its grade.
# shellcheck source=../support/helpers.bash
. "$BATS_TEST_DIRNAME/../support/helpers.bash"
# shellcheck source=../support/class.bash
. "$BATS_TEST_DIRNAME/../support/class.bash"

BOX=trabajo/reto10/caja
nuevo() { "$KIT/scripts/nuevo.sh" "$@" reto10; }
answer() { "$KIT/scripts/practica.sh" --alumno "$1" reto10; }
give_up() { yes 'no sé' | head -n 10 | answer "$1"; }

# key_of ID [SECRET]
key_of() {
    echo "${2:-a secret}" >secret
    nuevo --secreto secret --lista - <<<$'ID\n'"$1" 2>/dev/null | sed -n '2s/.*,//p'
}

@test "sellada: a box solved by measuring earns 100, but only with the secret" {
    nuevo --alumno 00123 --clave "$(key_of 123 | tr a-f A-F)"
    "$ROOT/expected/soluciones/reto10/abrir.sh" $BOX >answers
    run -2 answer eva <answers
    run -0 answer 123 <answers
    has entregas/123-reto10.txt "${lines[-1]}"
    run -0 --separate-stderr grade --secreto secret entregas
    same "$(column estado) $(column nota)" "calificada 100"
    printf '\xef\xbb\xbfa secret\r\n\r\n' >windows
    run -0 --separate-stderr grade --secreto windows entregas
    same "$(column nota)" 100
    run -0 --separate-stderr grade entregas
    same "$(column estado) $(column nota)" "sellada "
}

@test "sellada: of several answers the last counts, and missing work waits for the secret" {
    nuevo --alumno ana --clave "$(key_of ana)"
    "$ROOT/expected/soluciones/reto10/abrir.sh" $BOX | answer ana
    give_up ana
    nuevo --alumno ana
    give_up ana # a rehearsal never stands in for it
    run -0 --separate-stderr grade --secreto secret --lista - entregas <<<$'ID\nana'
    same "$(column nota)" 0
    run -0 --separate-stderr grade --pesos reto10=1 --lista - entregas <<<$'ID\nana'
    same "$(column estado) $(column nota)" "pendiente "
}

@test "sellada: no command without the secret shows its answers or its grade" {
    key=$(key_of ana)
    nuevo --alumno ana --clave "$key"
    {
        give_up ana
        "$KIT/scripts/practica.sh" --alumno ana
        grade --comentarios comments entregas
        echo "a guess" >guess
        grade --secreto guess --comentarios guessed entregas
        "$KIT/scripts/comprobar.sh" trabajo/reto10 || true
        "$KIT/scripts/tabla.sh" entregas/ana-reto10.txt || true
        cat entregas/* comments/*/* guessed/*/*
    } >seen 2>&1
    reveals='cada vez\.|No lo encontraste|Predicciones: |de 100|calificada,'
    same "$(grep -E "$reveals" seen)" ""

    # A rehearsal does reveal its box, and no ID gives it the sealed one's label.
    mkdir other && cd other
    nuevo --alumno "$key de ana"
    matches "$reveals" "$(give_up "$key de ana")"
    same "$(grep -c 'Caja sellada' $BOX)" 0
}

@test "sellada: the secret refuses a box with another key or with none" {
    nuevo --alumno eva --clave "$(key_of eva "her own secret")"
    give_up eva
    nuevo --alumno luis
    give_up luis
    key_of nobody
    run -0 --separate-stderr grade --secreto secret entregas
    same "$(column estado) $(column nota)" "otra clave|otra clave |"
}

@test "sellada: in a class with sealed boxes, a rehearsal has no grade without the secret either" {
    nuevo --alumno luis
    give_up luis
    run -0 --separate-stderr grade --lista - entregas <<<$'ID\nluis'
    same "$(column estado) $(column nota)" "calificada 0"
    echo "$output" >graded
    nuevo --alumno ana --clave "$(key_of ana)"
    give_up ana
    run -0 --separate-stderr grade entregas
    same "$(column estado) $(column nota)" "sellada|otra clave |"
    run -0 --separate-stderr grade --lista graded entregas
    same "$(column nota)" ""
    has luis-reto10.txt "${stderr:?}"
    run -0 --separate-stderr grade --pesos reto10=1 --lista - entregas <<<$'ID\nana\nluis'
    same "$(column estado) $(column nota)" "pendiente|pendiente |"
}

@test "sellada: a mistyped key, or a neighbour's, is refused before anything is built" {
    key=$(key_of ana)
    for wrong in "$(key_of eva)" "$(tr 0-9a-f 1-9a-f0 <<<"${key:0:1}")${key:1}" "${key:1}" CLAVE; do
        run -2 nuevo --alumno ana --clave "$wrong"
    done
    [[ ! -e trabajo ]]
}

@test "sellada: whatever was rehearsed, the file to hand in is the last sealed one" {
    nuevo --alumno ana --clave "$(key_of ana)"
    give_up ana
    give_up ana
    nuevo --alumno ana
    run -0 give_up ana
    has $'intento: 2\n' "$(cat "$(grep -o 'entregas/ana.*' <<<"$output" | tail -n1)")"
}

@test "sellada: a roster comes back with its keys, which are those of sha256sum" {
    printf 'Grupo A\r\nApellidos;Número de ID\r\n"Peña; Ana";00123\r\nSin número;\r\nRuiz;Eva\r\n' >roster
    echo "a secret" >secret
    run -0 --separate-stderr nuevo --secreto secret --lista roster
    has "Sin número" "${stderr:?}"
    same "$(sed -E 's/;(clave|[0-9a-f-]{19})\r$/\r/' <<<"$output")" "$(<roster)"
    for id in 123 eva; do
        has "$(printf '%s\na secret' $id | sha256sum | sed -E 's/(....)(....)(....).*/;\1-\2-\3-/')"
    done
    echo "$output" >keys
    same "$(nuevo --secreto secret --lista keys)" "$output"
    echo another >secret
    run -2 --separate-stderr nuevo --secreto secret --lista keys
    same "$output" ""
    : >empty
    run -2 nuevo --secreto empty --lista roster
    run -2 nuevo --secreto secret --lista - <<<$'Nombre,Grupo\nAna,1'
}

@test "sellada: a Moodle worksheet keeps its columns, and each comment is a command that works" {
    printf '%s\n' 'Identifier,Full name,Email address,Grade,Maximum Grade,Feedback comments' \
        'Participant 7,Ana Peña,ana@example.org,,10.00,Hello' >sheet
    echo "a secret" >secret
    nuevo --secreto secret --lista sheet >with-keys
    same "$(head -n1 with-keys)" "$(head -n1 sheet)"
    has '"Hello ' "$(<with-keys)"
    same "$(nuevo --secreto secret --lista with-keys)" "$(<with-keys)"
    ln -s "$ROOT/scripts" .
    eval "$(grep -o 'scripts/nuevo.*reto10' with-keys | sed "s/&#39;/'/g")"
    give_up ana@example.org
    hand_in "Ana Peña_7_assignsubmission_file" entregas/*.txt
    run -0 --separate-stderr grade --secreto secret --moodle with-keys class
    same "$(column Grade)" 0.00
}
