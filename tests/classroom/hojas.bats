#!/usr/bin/env bats
# Whose each grade is, what stays the teacher's, and the term's sheet.
# shellcheck source=../support/helpers.bash
. "$BATS_TEST_DIRNAME/../support/helpers.bash"
# shellcheck source=../support/class.bash
. "$BATS_TEST_DIRNAME/../support/class.bash"

F=_assignsubmission_file

# worksheet ROW...: each is NUMBER,NAME,ID,GROUP[,GRADE,COMMENT].
worksheet() {
    local row number name id group rest
    echo 'Identifier,Full name,ID number,Group,Maximum Grade,Grade,Feedback comments'
    for row; do
        IFS=, read -r number name id group _ <<<"$row"
        rest=,
        [[ $row != *,*,*,*,* ]] || rest=${row#*,*,*,*,}
        echo "Participant $number,$name,$id,$group,10,$rest"
    done
}

# fill OPTION SHEET [OPTION...]: grades ./class, and demands that grading the result changes nothing.
fill() {
    run -0 --separate-stderr grade "$@" class
    grade "$1" - "${@:3}" class <<<"$output" 2>/dev/null | diff - <(echo "$output")
}

@test "a group's grade goes to its members, and a folder's number alone proves nothing" {
    challenge "Equipo 1 A&B_3$F" ana 100
    challenge "Equipo 2_1$F" luis 50
    worksheet 1,Ana,,'Equipo_1: A&B' '2,Luis,,Equipo 2' '3,Eva,,Equipo 3' 4,Max,,'Equipo_1: A&B' >sheet
    fill --moodle sheet
    same "$(column Grade)" "10.00|5.00||10.00"

    worksheet 1,Ana,, 3,Eva,, >sheet
    fill --moodle sheet
    same "$(column Grade)" "|"
    matches "^  Equipo 2_1" "${stderr:?}"

    rm -r class
    challenge "Ana Gil_1$F" ana 100
    challenge "Pe+?a Eva_2$F" x 0
    challenge "Participante_3$F" z 50
    challenge $'Max N\xa6ez_4'$F y 50
    worksheet '1,Ana Gil,,G' '2,Eva Sol,,G' '3,Luis,,G' '4,Núñez Max,,G' >sheet
    fill --moodle sheet
    same "$(column Grade)" "10.00||5.00|5.00"

    # A changed name is no doubt when the number and the ID are both that row's.
    worksheet '1,Anabel Sanz,ana,' >sheet
    run -0 --separate-stderr grade --moodle sheet class
    same "$(column Grade)" 10.00
}

@test "one ID in two folders replaces nobody's grade" {
    challenge "Ana Gil_1$F" ana 100
    challenge "Luis Paz_2$F" ANA 0 2
    printf '%s\n' id ana luis >roster
    fill --lista roster
    same "$(column nota) $(column estado)" '| "en conflicto"|pendiente'
    matches "Ana Gil_1.* y Luis Paz_2" "${stderr:?}"

    printf '%s\n' apellido,nombre,id Gil,Ana,ana Paz,Luis,luis >roster
    fill --lista roster
    same "$(column nota) $(column estado)" '100| calificada|"en conflicto"'
    worksheet '1,Ana Gil,ana,' '2,Luis Paz,luis,' >sheet
    fill --moodle sheet
    same "$(column Grade)" "10.00|"
    matches "Luis Paz_2.*«ANA»" "$stderr"

    rm -r class/Ana*
    fill --lista roster
    same "$(column nota)" "|"
    mv class/Luis* class/luis
    fill --lista roster
    same "$(column nota)" "|"
}

@test "without a sheet, one ID in two folders is reported in every lab" {
    hand_in "labs/Ana_1$F" "$FORMAT_1"
    challenge "retos/Ana_1$F" ana 100
    challenge "retos/Luis_2$F" ana 50
    run -0 --separate-stderr grade class
    matches "retos/Ana_1.*retos/Luis_2.*identificador" "${stderr:?}"
}

@test "an ID that two rows bear, or that lies in another row's folder, gives neither a grade" {
    challenge . ana 100
    run -0 --separate-stderr grade --lista - class <<<$'id\nana\nana'
    same "$(column nota) $(column estado)" '| pendiente|pendiente'

    challenge luis max 100
    printf '%s\n' id ana luis max >roster
    fill --lista roster --pesos reto05
    same "$(column nota) $(column estado)" "100|| calificada|pendiente|pendiente"
}

@test "in an assignment by groups, a file that came by mail counts for its owner's group" {
    challenge "Equipo 1_1$F" ana 100
    challenge . luis 50
    printf '%s\n' id,nombre,equipo 'ana,Ana,Equipo 1' 'luis,Luis,Equipo 2' 'eva,Eva,Equipo 2' >roster
    fill --lista roster
    same "$(column nota)" "100|50|50"
}

@test "a copy earns nothing, whether the sheet has the IDs, has lost their zeros or never had them" {
    challenge "Ana Gil_1$F" 0071 100
    hand_in "Eva Sol_2$F" class/Ana*/*
    for ids in '0071 0072' '71 72'; do
        worksheet "1,Ana Gil,${ids% *}," "2,Eva Sol,${ids#* }," >sheet
        fill --moodle sheet
        same "$(column Grade)" "10.00|"
        same "$(grep -c 'Eva Sol' <<<"${stderr:?}")" 1
    done

    # An earlier release gave both their grade.
    worksheet {'1,Ana Gil','2,Eva Sol'}',,,10.00,[memlab] Presupuestos de reto05: 2 de 2.' >sheet
    fill --moodle sheet
    same "$(column Grade)" "|"
    same "$(grep -c "$F" <<<"$stderr")" 1

    # What the teacher types stays, and is not brought up again.
    sed '2s/,10,,/,10,9,/; 3s/,10,,/,10,0,/' <<<"$output" >typed
    fill --moodle typed
    same "$(column Grade) $(wc -l <<<"$stderr")" "9|0 1"
}

@test "IDs of digits compare as numbers, and no others do" {
    challenge . 0071 100
    challenge . 72 50
    challenge . 0a 100
    printf '%s\n' id 71 00072 a >roster
    fill --lista roster
    same "$(column nota)" "100|50|"
}

@test "a folder that matches no group is named, and leaves missing work pending" {
    challenge "Los Punteros_1$F" ana 100
    for people in 'id,nombre,grupo ana,Ana,A luis,Luis,A' 'id ana luis'; do
        tr ' ' '\n' <<<"$people" >roster
        fill --lista roster --pesos reto05
        same "$(column nota) $(column estado)" "100| calificada|pendiente"
        has "Los Punteros" "${stderr:?}"
    done
    printf '%s\n' id,nombre,grupo,equipo 'ana,Ana,A,Los Punteros' 'luis,Luis,A,Los Punteros' eva,Eva,A, >roster
    fill --lista roster --pesos reto05
    same "$(column nota)" "100|100|0"
}

@test "namesakes are told apart by an ID or a mail's user name, or else wait" {
    challenge "Juan Paz_1$F" jp1 100
    challenge "Juan Paz_2$F" 72 50
    printf '%s\n' id,nombre,apellidos,correo 71,Juan,Paz,jp1@x 72,Juan,Paz,jp2@x >roster
    fill --lista roster --pesos reto05
    same "$(column nota)" "100|50"
    sed -i s/jp1@/other@/ roster
    fill --lista roster --pesos reto05
    same "$(column nota) $(column estado)" "|50 pendiente|calificada"

    # The namesake who is not in the roster lends the other nothing.
    sed -i /^71/d roster
    fill --lista roster --pesos reto05
    same "$(column nota)" 50

    rm class/*/jp1*
    challenge "Juan Paz_1$F" 72 100
    fill --lista roster --pesos reto05
    same "$(column nota)" ""
}

@test "a folder's owner keeps the grade under a mistyped ID, but not under two IDs" {
    challenge "Ana Gil_1$F" 17 50
    printf '%s\n' id,nombre '71,Gil Ana' >roster
    fill --lista roster
    same "$(column nota)" 50
    challenge "Ana Gil_1$F" 99 100
    fill --lista roster
    same "$(column nota)" ""
    challenge "Ana Gil_1$F" 71 0
    fill --lista roster
    same "$(column nota)" 0
}

@test "an unreadable file leaves its assignment's missing work pending, and an attachment does not" {
    challenge "retos/Ana_1$F" ana 100
    hand_in "retos/Ana_1$F" "$ROOT/LICENSE"
    hand_in "labs/Ana_5$F" "$FORMAT_1"
    printf '%s\n' id,nombre ana,Ana luis,Luis eva,Eva >roster
    fill --lista roster
    same "$(column nota)" "94|0|0"
    lacks LICENSE "${stderr:?}"

    iconv -c -f UTF-8 -t latin1 "$FORMAT_1" >luis-lab07.txt
    hand_in "labs/Luis_6$F" luis-lab07.txt
    fill --lista roster
    same "$(column nota)" "94||"
    matches '^luis,.*pendiente,"Curso: lab07 dañada, reto05 sin entrega'
    matches '^eva,.*pendiente,"Curso: lab07 en duda, reto05 sin entrega'

    rm -r class/*
    hand_in . luis-lab07.txt
    fill --lista roster --pesos lab07
    matches '^luis,.*pendiente,"Curso: lab07 dañada'
    matches "luis-lab07.txt.*UTF-8" "$stderr"
}

@test "the best attempt counts, and a file that came by mail goes to the row with its ID" {
    challenge "Ana Gil_1$F" ana 100 1
    challenge "Ana Gil_1$F" ana 50 2
    challenge mail luis 50
    worksheet '1,Ana Gil,ana,' '2,Luis Paz,luis,' >sheet
    fill --moodle sheet
    same "$(column Grade)" "10.00|5.00"
    fill --moodle sheet --intento ultimo
    same "$(column Grade)" "5.00|5.00"
}

@test "a question that a student was not asked does not count" {
    edit expected/lab07.txt '/^controles/i pregunta | inicio | Rss | 1 | KiB | ¿Nueva?'
    run -0 --separate-stderr grade "$ROOT/tests/fixtures/format-2"
    same "$(column predicciones) $(column nota)" "4|0 75|100"
    matches "expected/lab07.txt"
}

@test "the guide's example of a question works in lab 07" {
    sed -n '/^## Add a question/,$p' "$ROOT/docs/instructor.md" | grep -E '^(pregunta|error) +[|]' >rows
    edit expected/lab07.txt "/^opción/r $PWD/rows"
    run -0 practise ana lab07 1 1 1 1 1 x
    has "de 5"
    run -0 "$KIT/scripts/comprobar.sh" lab07
}

@test "a worksheet in another language is refused, with the two that are read" {
    challenge "Ana_1$F" ana 100
    printf '%s\n' 'ID,Vollständiger Name,Bewertung,Bestwertung' 'Teilnehmer/in1,Ana,,"10,00"' >sheet
    run -2 grade --moodle sheet class
    matches "español.*inglés"
}

@test "--salida may name the sheet, which an error leaves as it was" {
    challenge "Ana_1$F" ana 100
    worksheet 1,Ana,, | tee blank >sheet
    chmod 600 sheet
    ln -s sheet link
    run -2 grade --moodle sheet --salida sheet nowhere
    run -2 grade --moodle sheet --salida sheet --comentarios blank/x class
    run -2 grade --moodle sheet --salida class class
    cmp sheet blank
    run -0 --separate-stderr grade --moodle link --salida link class
    same "$output $(stat -c %a sheet) $(readlink link)" " 600 sheet"
    grade --moodle blank class | cmp - sheet
    cmp sheet.anterior blank
}

@test "a roster's empty cells are nobody's name" {
    challenge . ana 100
    printf '%s\n' id,nombre,correo ana,Ana,a@x luis,, >roster
    fill --lista roster
    same "$(column nota) $(column estado)" '100| calificada|"sin entrega"'
}

@test "a regrade updates the kit's grade and sentence, and keeps the teacher's" {
    challenge "A_1$F" a 100
    for n in 2 3 4 5 6; do challenge "A_$n$F" a$n 100; done
    hand_in "A_7$F" "$FORMAT_1"
    motive='La salida debe ser la del programa original, también con líneas de 70 KiB.'
    worksheet $'1,A,,,5.00,"Antes.\n[memlab] Rangos de reto05: 1 de 2. Ven,\n  ""ya""."' \
        '2,A,,,7,<p>[memlab] Presupuestos de reto05: 1 de 2.</p>' '3,A,,,9,' \
        "4,A,,,0.00,\"[memlab] No se cumple en reto05: resultado = &quot;dice «a. b»&quot;; se esperaba x. $motive Mío.\"" \
        '5,A,,,4,[memlab] Sin nota: está cortada. Te pongo un 4.' '6,A,,,,[memlab] lo miro yo' >sheet
    fill --moodle sheet --lab reto05
    now='[memlab] Presupuestos de reto05: 2 de 2.'
    same "$output" "$(worksheet "1,A,,,10.00,\"Antes."$'\n'"$now Ven,"$'\n  ""ya""."' "2,A,,,7,\"<p>$now</p>\"" "3,A,,,9,\"$now\"" \
        "4,A,,,10.00,\"$now Mío.\"" "5,A,,,4,\"$now Te pongo un 4.\"" "6,A,,,10.00,\"[memlab] lo miro yo $now\"")"
    matches 'A \(7,[^;]*10\); A \(9,[^;]*10\); A \(4,[^;]*10\)' "${stderr:?}"

    worksheet '7,A,,,6.30,"[memlab] Predicciones de lab07: 1 de 4. Confusiones: «a», «a» Bien."' | tr , ';' | sed 's/; /, /' >sheet
    fill --moodle sheet --lab lab07
    has ';8,80;"[memlab] Predicciones de lab07: 3 de 4. Confusiones: «virtual por residente» Bien."'
    sed -i 's/6.30/6,30/' sheet
    run -0 grade --moodle sheet --lab lab07 class
    has "de 6,30 a 8,8"

    rm -r class/A_[2-6]*
    printf '%s\n' id,nota,estado,comentario 'a,50,calificada,Rangos de reto05: 1 de 2. Mío.' >roster
    fill --lista roster --lab reto05
    same "${lines[1]}" 'a,100,calificada,"Presupuestos de reto05: 2 de 2. Mío."'
    sed -i s/50/60/ roster
    fill --lista roster --lab reto05
    same "$(column nota)" 60
    fill --lista roster --lab lab07
    same "${lines[0]}" id,nota,estado,comentario,nota,estado,comentario
    has "«nota»" "$stderr"

    printf '%s\n' id,nota,estado,comentario 'a,,sin entrega,Sin nota: avisó por correo.' >roster
    fill --lista roster --lab reto05
    same "${lines[1]}" 'a,100,calificada,"Presupuestos de reto05: 2 de 2. Sin nota: avisó por correo."'
}

@test "the term's sheet: a column a lab, weights, zeros, attempts and the teacher's cells" {
    challenge "retos/Ana_1$F" ana 50 1
    challenge "retos/Ana_1$F" ana 100 2
    challenge "retos/Ana_1$F" ana 0 3
    challenge "retos/Luis_2$F" luis 50
    challenge "retos/Max_3$F" luis 100
    hand_in "labs/Ana_2$F" "$FORMAT_1"
    printf '%s\n' nombre,id Ana,ana Luis,luis Eva,eva Max,max >roster
    fill --lista roster --intento ultimo
    same "${lines[0]}" nombre,id,lab07,reto05,nota,estado,comentario
    matches "problema: 1;.*intento.*: 2\." "${stderr:?}"
    same "$(column lab07) $(column reto05) $(column nota)" "88||| 0|50|| 44|25||"
    echo "$output" | sed 's/^Max,max,,/&80/; s/^Eva,eva,,/&0/; s/^Luis,luis,,50/Luis,luis,,60/' >term
    fill --lista term
    same "$(column reto05) $(column nota)" "100|60|0|80 94|30|0|40"
    has "reto05 50 (cambiada a mano), nota 30."
    fill --lista roster --intento primero --pesos 'reto05=2.5, LAB07, lab10=0.5'
    same "${lines[0]} $(column nota)" "nombre,id,reto05,lab07,lab10,nota,estado,comentario 53|31||"
    printf 'ana\r\n' >bare
    fill --lista bare
    has $',lab07,reto05,nota,estado,comentario\r\nana,88,100,94,'

    for weights in lab07=0,5 lab07=-1 lab07=0 lab99 lab07,lab07 lab07=x 'lab07,'; do run -2 grade --lista roster --pesos $weights class; done
    run -2 grade --pesos lab07 class
    run -2 grade --intento 2 class
    run -2 grade --lab lab07 --lab reto05 class
    run -0 --separate-stderr grade class
    matches ',copia,fecha$'
    matches '^luis,reto05,calificada.*,2026-12-01T05:23:51Z$'
}

@test "an export that cannot be opened turns nobody's work into a 0" {
    need zip
    challenge "Ana_1$F" ana 100
    challenge "Luis_2$F" luis 50
    (cd class && zip -qrm ../whole.zip .)
    hand_in "labs/Ana_5$F" "$FORMAT_1"
    challenge "mail/ana" ana 50
    head -c 300 whole.zip >cut.zip
    printf '%s\n' nombre,id Ana,ana Luis,luis >roster
    fill --lista roster --pesos lab07,reto05
    same "$(column nota)" "69|0"

    echo '<html>Inicia sesión</html>' >page
    for damaged in cut.zip page; do
        cp $damaged class/retos.zip
        fill --lista roster --pesos lab07,reto05
        same "$(column nota) $(column estado)" "69| calificada|pendiente"
        matches "^  retos.zip: " "${stderr:?}"
    done
    # Without --pesos, it may hold a lab that the mean would leave out.
    fill --lista roster
    same "$(column lab07) $(column nota)" "88| |"

    echo "$output" >term
    cp whole.zip class/retos.zip
    fill --lista term --intento mejor
    same "$(column nota)" "94|25"
}

@test "a student counts once in the summaries, in however many exports" {
    challenge "week1/Ana_1$F" ana 50 1
    challenge "week1/Eva_2$F" eva 50 1
    challenge "week2/Ana_7$F" ana 100 2
    challenge "week2/Ana_7$F" anna 0 1
    hand_in "week3/Ana_3$F" "$FORMAT_1"
    hand_in "week4/Ana_4$F" "$FORMAT_1"
    run -0 --separate-stderr grade --comentarios back class
    same "$(grep ^Alumnos back/resumen.txt)" $'Alumnos: 1; con la nota máxima: 0.\nAlumnos: 2; con la nota máxima: 1.'
    has "    1  virtual por residente" "${stderr:?}"

    rm -r class/week[34] class/week1/Eva_2* class/week2/*/anna*
    challenge . ana 0 3
    run -0 grade --lista - --intento mejor --comentarios back class <<<$'nombre,id\nAna Gil,ana'
    has "Alumnos: 1; con la nota máxima: 1." "$(<back/resumen.txt)"
}

@test "a file that its owner hands in to two assignments is no copy, and still counts" {
    challenge "week1/Ana_1$F" ana 50 1
    challenge "week2/Ana_7$F" ana 100 2
    hand_in "week3/Ana_4$F" class/week2/*/*
    run -0 --separate-stderr grade --lista - class <<<ana
    same "$(cut -d, -f1-3 <<<"$output")" ana,100,calificada
    same "$(sed 1d <<<"${stderr:?}")" ""

    hand_in "week2/Ana_9$F" class/week2/*/*
    hand_in "week4/Eva_1$F" class/week1/*/*
    run -0 --separate-stderr grade class
    matches "week2/Ana_7.*week2/Ana_9" "$stderr"
    matches "week1/Ana_1.*week4/Eva_1" "$stderr"

    # Nor does her last attempt stop counting because Eva copies it.
    rm -r class/week[34] class/week2/Ana_9*
    hand_in "week2/Eva_8$F" class/week2/Ana*/*
    run -0 --separate-stderr grade --lista - class <<<$'nombre,id\nAna,ana\nEva,eva'
    same "$(column nota)" "100|"
}

@test "the same long diagnosis is a copy; a short one, or the same fix, is not" {
    long='El pico crece con la entrada porque guarda todas las líneas'
    SAID=$long challenge "A_1$F" a 100 1
    SAID=$long challenge "A_1$F" a 100 2
    SAID="${long^^}..." challenge "B_2$F" b 50
    SAID="$long y algo más" challenge "C_3$F" c 0
    # Eleven words, with the fixture's «Leo línea a línea».
    SAID='El pico crece con la entrada leída' challenge "D_4$F" d 100
    SAID='El pico crece con la entrada leída' challenge "E_5$F" e 100
    run -0 --separate-stderr grade --comentarios back class
    same "$(sed -E '1d; s/,[^,]*$//; s/.*,//; s/_.*//' <<<"$output" | paste -sd'|')" "B|B|A|||"
    matches "A_1.*B_2.*explicación" "${stderr:?}"
    same "$(grep '^ ' back/resumen.txt | xargs)" "4 de 5 cumplen 5 de 5 cumplen 1 fallan este control, y tienen un 0"
}

@test "what changes a grade, or leaves none, is said" {
    challenge . ana 100
    sed -i 's/smaps=1/smaps=0; causa="no"/' class/*
    run -0 --separate-stderr grade class
    matches "problema: 1" "${stderr:?}"
    matches "ana-reto05.*no puede medir" "$stderr"
    run -0 grade --intento primero "$ROOT/tests/fixtures/format-2"
    matches "intento.*: ana"
    printf 'Identifier,Grade,Scale\nParticipant 1,,"a\nb"\n' >sheet
    run -2 grade --moodle sheet class
    has escala

    edit expected/reto05.txt '$a pregunta | registro grande | pico | 1 | KiB | ¿Cuánto?'
    run -2 grade class
    matches "reto05.txt.*pregunta"
}

@test "comentarios: one page a student, each misconception once, and no word of the teacher's lost" {
    hand_in "Ana_1$F" "$FORMAT_1"
    sed -i -E '/^== pred/,/^== salida/s/= [0-9]+ KiB/= 90112 KiB/' class/*/*
    hand_in Ana_1_assignsubmission_onlinetext "$ROOT/LICENSE" onlinetext.html
    grade --comentarios back class >/dev/null
    same "$(cd back && echo */*)" "Ana_1$F/comentarios.txt"
    same "$(grep ^Nota back/*/* | grep -o '«virtual por residente»' | wc -l) $(grep -c 'No (virtual por residente' back/*/*)" "1 2"
    lacks '{' "$(<back/resumen.txt)"
    for words in una otra; do
        echo "$words frase" >>back/Ana*/comentarios.txt
        grade --comentarios back class >/dev/null
    done
    same "$(cat back/Ana*/.com* | grep -c ' frase$')" 2
}

# bats test_tags=slow
@test "thousands of files cost only their owner's row, and a ZIP's accents survive" {
    need zip
    need bsdtar
    mkdir many && (cd many && seq 7000 | xargs touch && zip -q ../many.zip ./*)
    for n in 1 2 3; do hand_in "A_$n$F" many.zip; done
    mv many "class/B_4$F"
    challenge "B_4$F" b 50
    run -0 --separate-stderr grade class
    same "$(column estado)" "demasiado grande|demasiado grande|demasiado grande|demasiado grande|calificada"

    # In the term's folder, an export has a class's limits, not a student's.
    rm -r class/A_* && cp -r "class/B_4$F" "class/C_5$F" && rm "class/C_5$F"/b-*
    mkdir term && (cd class && zip -qr ../term/reto05.zip .)
    run -0 --separate-stderr grade --lista - --pesos reto05 term <<<b
    same "$(column nota)" 50

    # Moodle's ZIPs claim to come from OS/2, and their names are UTF-8.
    rm -r class
    challenge "Peña_1$F" a 100
    (cd class && LC_ALL=C.UTF-8 bsdtar -caf ../export.zip ./*/*)
    LC_ALL=C sed -i 's/\(PK\x01\x02.\)\x03/\1\x06/g' export.zip
    run -0 --separate-stderr grade export.zip
    same "$(column nombre)" Peña

    challenge . b 50
    LC_ALL=C.UTF-8 bsdtar -caf long.zip -C class -s ",^b-,B_2${F}_$(printf 'x%.0s' {1..250})," b-reto05-1.txt "Peña_1$F"
    run -0 --separate-stderr grade long.zip
    same "$(column nota)" 100
    matches "demasiado largo.*B_2" "${stderr:?}"
}

# Fills ./class, with the rows in `rows` and what each folder holds in `held`, as "ID:GRADE ...". Students 7 and 8 are
# namesakes, and an ID is the student's number behind 0070.
random_class() {
    local by_groups=$1 i n day points id name folder worth=(0 50 100)
    rm -rf class && mkdir class
    rows=() held=() owner=()
    for i in {1..8}; do
        name="Nombre$((i < 8 ? i : 7)) Gil"
        rows+=("$i,$name,0070$i,Grupo $((i % 3))")
        folder=${name}_$i owner[i]=$i n=$((RANDOM % 3))
        ((!by_groups)) || folder="Grupo $((i % 3))_$((i % 3 + 2))" owner[i]=$((i % 3))
        ((!by_groups || i <= 3)) || n=0
        for ((day = 1; day <= n; day++)); do
            points=${worth[RANDOM % 3]} id=$i
            # A namesake's file under the other's ID would pass for the other's in any roster.
            ((RANDOM % 5)) || id=$((RANDOM % 6 + 1))
            held[owner[i]]+=" $id:$points"
            challenge "$folder$F" "0070$id" "$points" $day
        done
        original="class/Nombre1 Gil_1$F/00701-reto05-1.txt"
        if ((i > 1 && RANDOM % 5 == 0)) && [[ -f $original ]]; then
            hand_in "$folder$F" "$original" copy.txt
            held[i]+=" 1:0"
        fi
    done
}

# due SHOWS_IDS BY_GROUPS: each student's best file among those that are beyond doubt theirs.
due() {
    local i file other best grades=()
    for i in {1..8}; do
        best=
        for file in ${held[owner[i]]-}; do
            if (($1)); then
                ((owner[${file%:*}] == owner[i])) || continue
            else
                for other in "${!held[@]}"; do
                    [[ $other == "${owner[i]}" || ${held[other]} != *" ${file%:*}:"* ]] || continue 2
                done
                for other in ${held[owner[i]]}; do (($2 || ${other%:*} == ${file%:*})) || continue 2; done
            fi
            ((${best:--1} >= ${file#*:})) || best=${file#*:}
        done
        grades+=("$best")
    done
    (IFS='|' && echo "${grades[*]}")
}

# Whoever has no grade is on stderr, by name or by folder.
names_the_ungraded() {
    local i grades
    IFS='|' read -ra grades <<<"$1|"
    for i in {1..8}; do
        [[ ${grades[i - 1]} ]] || matches "Nombre$((i < 8 ? i : 7)) Gil|Grupo $((i % 3))_" "$stderr"
    done
}

# bats test_tags=slow
@test "on seeded classes, each grade reaches its owner or is reported, and a regrade changes nothing" {
    RANDOM=23
    for round in {1..12}; do
        by_groups=$((round % 3 == 0))
        random_class $by_groups
        # The IDs as they are, as a spreadsheet saves them, and hidden as in a stock worksheet.
        for ids in '' 's/,0070/,70/' 's/,0070[0-9]/,/'; do
            shows_ids=1
            [[ $ids != *0-9* ]] || shows_ids=0
            expected=$(due $shows_ids $by_groups)
            worksheet "${rows[@]}" | sed "s/,10,/,100,/; $ids" >sheet
            fill --moodle sheet
            same "$(column Grade | sed 's/\.00//g')" "$expected"
            names_the_ungraded "$expected"
            ((shows_ids)) || continue
            printf '%s\n' n,nombre,id,grupo "${rows[@]}" | sed "$ids" >roster
            fill --lista roster
            same "$(column nota)" "$expected"
            names_the_ungraded "$expected"
        done
    done
}
