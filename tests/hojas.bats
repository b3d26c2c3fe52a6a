#!/usr/bin/env bats
# Whose each grade is, what stays the teacher's, and the term's sheet.
# shellcheck source=support/helpers.bash
. "$BATS_TEST_DIRNAME/support/helpers.bash"
# shellcheck source=support/class.bash
. "$BATS_TEST_DIRNAME/support/class.bash"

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
    worksheet 1,Ana,,'Equipo_1: A&B' '2,Luis,,Equipo 2' '3,Eva,,Equipo 3,10.00,[memlab] Rangos de reto05: 2 de 2.' 4,Max,,'Equipo_1: A&B' >sheet
    fill --moodle sheet
    same "$(column Grade)" "10.00|5.00||10.00"
    has "Eva tenía un 10.00" "${stderr:?}"

    worksheet 1,Ana,, 3,Eva,, >sheet
    fill --moodle sheet
    same "$(column Grade)" "|"
    matches "Equipo 2_1.*su número es de otra persona" "$stderr"

    rm -r class
    challenge "Ana Gil_1$F" ana 100
    challenge "Pe+?a Eva_2$F" x 0
    challenge "Participante_3$F" x 50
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
    same "$(column nota) $(column estado)" '| "en conflicto"|"sin entrega"'
    matches "Ana Gil_1.*otra carpeta" "${stderr:?}"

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

@test "a file in conflict holds back every row that bears its ID" {
    challenge . ana 100
    run -0 --separate-stderr grade --lista - class <<<$'id\nana\nana'
    same "$(column estado)" '"en conflicto"|"en conflicto"'
    lacks "No han entregado" "${stderr:?}"

    challenge luis max 100
    printf '%s\n' id ana luis max >roster
    fill --lista roster --pesos reto05
    same "$(column nota) $(column estado)" "100|| calificada|pendiente|pendiente"
}

@test "a roster's empty cells are nobody's name" {
    challenge . ana 100
    printf '%s\n' id,nombre,correo ana,Ana,a@x luis,, >roster
    fill --lista roster
    same "$(column nota) $(column estado)" '100| calificada|"sin entrega"'
}

@test "a regrade updates the kit's grade and sentence, and keeps the teacher's" {
    challenge "A_1$F" a 100
    for n in 2 3 4 5 6; do cp -r "class/A_1$F" "class/A_$n$F"; done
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
    same "$(grep -o 'conserva su .' <<<"${stderr:?}" | xargs)" "conserva su 7 conserva su 9 conserva su 4"

    worksheet '7,A,,,6.30,"[memlab] Predicciones de lab07: 1 de 4. Confusiones: «a», «a» Bien."' | tr , ';' | sed 's/; /, /' >sheet
    fill --moodle sheet --lab lab07
    has ';8,80;"[memlab] Predicciones de lab07: 3 de 4. Confusiones: «virtual por residente» Bien."'
    sed -i 's/6.30/6,30/' sheet
    run -0 grade --moodle sheet --lab lab07 class
    has "un 6,30 en la hoja, y pasa a 8,8"

    rm -r class/A_[2-6]*
    printf '%s\n' id,nota,estado,comentario 'a,50,calificada,Rangos de reto05: 1 de 2. Mío.' >roster
    fill --lista roster --lab reto05
    same "${lines[1]}" 'a,100,calificada,"Presupuestos de reto05: 2 de 2. Mío."'
    sed -i s/50/60/ roster
    fill --lista roster --lab reto05
    same "$(column nota)" 60
    fill --lista roster --lab lab07
    same "${lines[0]}" id,nota,estado,comentario,nota,estado,comentario
    has "ya tiene una columna «nota»" "$stderr"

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
    fill --lista roster
    same "${lines[0]}" nombre,id,lab07,reto05,nota,estado,comentario
    has "con algún problema: 1; de otro intento o de otro laboratorio: 2." "${stderr:?}"
    same "$(column lab07) $(column reto05) $(column nota)" "88||| 0|50|| 44|25|0|"
    echo "$output" | sed 's/^Max,max,,/&80/; s/^Luis,luis,,50/Luis,luis,,60/' >term
    fill --lista term --intento mejor
    same "$(column reto05) $(column nota)" "100|60||80 94|30|0|40"
    has "reto05 50 (cambiada a mano), nota 30."
    fill --lista roster --intento primero --pesos 'reto05=2.5, LAB07, lab10=0.5'
    same "${lines[0]} $(column nota)" "nombre,id,reto05,lab07,lab10,nota,estado,comentario 53|31|0|"
    printf 'ana\r\n' >bare
    fill --lista bare
    has $',lab07,reto05,nota,estado,comentario\r\nana,88,0,44,'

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
    hand_in "labs/Luis_6$F" cut.zip
    printf '%s\n' nombre,id Ana,ana Luis,luis >roster
    fill --lista roster --pesos lab07,reto05
    same "$(column nota)" "69|0"

    echo '<html>Inicia sesión</html>' >page
    for damaged in cut.zip page; do
        cp $damaged class/retos.zip
        fill --lista roster --pesos lab07,reto05
        same "$(column nota) $(column estado)" "69| calificada|pendiente"
        matches "retos.zip puede traer entregas de cualquiera" "${stderr:?}"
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
    challenge "week1/Ana_2$F" ana2 50 1
    challenge "week2/Ana_7$F" ana 100 2
    challenge "week2/Ana_7$F" anna 0 1
    hand_in "week3/Ana_3$F" "$FORMAT_1"
    hand_in "week4/Ana_4$F" "$FORMAT_1"
    run -0 --separate-stderr grade --comentarios back class
    same "$(grep ^Alumnos back/resumen.txt)" $'Alumnos: 1; con la nota máxima: 0.\nAlumnos: 2; con la nota máxima: 1.'
    has "    1  virtual por residente" "${stderr:?}"

    rm -r class/week[34] class/week1/Ana_2* class/week2/*/anna*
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
    matches "week2/Ana_9.* y week2/Ana_7" "$stderr"
    matches "week4/Eva_1.* y week1/Ana_1" "$stderr"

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
    has "la misma explicación" "${stderr:?}"
    same "$(grep '^ ' back/resumen.txt | xargs)" "4 de 5 cumplen 5 de 5 cumplen 1 fallan este control, y tienen un 0"
}

@test "what changes a grade, or leaves none, is said" {
    challenge . ana 100
    sed -i 's/smaps=1/smaps=0; causa="no"/' class/*
    run -0 --separate-stderr grade class
    matches "con algún problema: 1" "${stderr:?}"
    matches "ana-reto05.*no puede medir" "$stderr"
    run -0 grade --intento primero "$ROOT/tests/fixtures/format-2"
    has $'cuenta uno posterior:\n  ana: ana-lab07.txt\n'
    printf 'Identifier,Grade,Scale\nParticipant 1,,"a\nb"\n' >sheet
    run -2 grade --moodle sheet class
    has "usa una escala"

    edit expected/lab07.txt '$a formato 1\npregunta | inicio | Rss | 1 | KiB | ¿Nueva?'
    run -0 --separate-stderr grade "$ROOT/tests/fixtures/format-1"
    matches "^    1  expected/lab07.txt, línea [0-9]+: inicio > Rss" "$stderr"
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

# Fills ./class and three arrays: `rows`, `due` (each student's grade, or "") and `wrong` (the files
# under someone else's ID).
random_class() {
    local by_groups=$1 i n day points id folder worth=(0 50 100)
    local -A of_folder=()
    rm -rf class && mkdir class
    rows=() due=()
    for i in {1..8}; do
        rows+=("$i,Nombre$i Gil,id$i,Grupo $((i % 3))")
        folder="Nombre$i Gil_$i" n=$((RANDOM % 3))
        ((!by_groups)) || folder="Grupo $((i % 3))_$((i % 3 + 2))"
        [[ ! -v of_folder[$folder] ]] || n=0
        of_folder[$folder]=${of_folder[$folder]-}
        for ((day = 1; day <= n; day++)); do
            points=${worth[RANDOM % 3]} id=id$i
            ((RANDOM % 5)) || id=id$((RANDOM % 8 + 1))
            if ((by_groups ? ${id#id} % 3 == i % 3 : ${id#id} == i)); then of_folder[$folder]=$points; else wrong+=("$folder$F/$id-"); fi
            challenge "$folder$F" "$id" "$points" $day
        done
        if ((!by_groups && i > 1 && RANDOM % 5 == 0)) && [[ -f class/Nombre1\ Gil_1$F/id1-reto05-1.txt ]]; then
            hand_in "$folder$F" "class/Nombre1 Gil_1$F/id1-reto05-1.txt" copy.txt
            wrong+=("$folder$F/copy.txt")
        fi
        due+=("${of_folder[$folder]}")
    done
}

# bats test_tags=slow
@test "on seeded classes, each grade reaches its owner or is reported, and a regrade changes nothing" {
    RANDOM=23
    for round in {1..12}; do
        wrong=()
        random_class $((round % 3 == 0))
        expected=$(IFS='|' && echo "${due[*]}")
        worksheet "${rows[@]}" | sed 's/,10,/,100,/' >sheet
        printf '%s\n' n,nombre,id,grupo "${rows[@]}" >roster
        fill --moodle sheet
        same "$(column Grade | sed 's/\.00//g')" "$expected"
        for file in "${wrong[@]}"; do has "$file" "${stderr#*En conflicto}"; done
        fill --lista roster
        same "$(column nota)" "$expected"
        for file in "${wrong[@]}"; do has "$file" "${stderr#*En conflicto}"; done
    done
}
