#!/usr/bin/env bats
# shellcheck source=../support/helpers.bash
. "$BATS_TEST_DIRNAME/../support/helpers.bash"
# shellcheck source=../support/class.bash
. "$BATS_TEST_DIRNAME/../support/class.bash"

@test "calificar: a format 1 submission keeps its grade" {
    run -0 --separate-stderr grade "$ROOT/tests/fixtures/format-1"
    matches '^ana,lab07,calificada,28,0,0,3,4,88,virtual por residente,'
    has "1  virtual por residente" "${stderr:?}"
}

@test "calificar: format 2 submissions keep their grades, a later attempt's included" {
    run -0 --separate-stderr grade "$ROOT/tests/fixtures/format-2"
    same "$(column laboratorio) $(column intento) $(column nota)" "lab07|reto05 2|1 75|100"
}

@test "calificar: reads a platform's export, and every bad file gets its row" {
    submit "José Ñ" '=HYPERLINK("x"), $(touch pwned)'
    good="entregas/José Ñ-lab07.txt"
    mkdir -p "class/José Ñ_12_assignsubmission_file_/más"
    sed '1s/^/\xef\xbb\xbf/; s/$/\r/' "$good" >"class/José Ñ_12_assignsubmission_file_/más/mi entrega.txt"
    head -n 60 "$good" >class/cut
    sed 's/^alumno: .*/alumno: José O/' "$FORMAT_1" >class/copied
    sed 's/^laboratorio: .*/laboratorio: ..\/x/' "$FORMAT_1" >class/nolab
    sed 's/formato 2/formato 3/' "$good" >class/future
    sed 's/^FASE: inicio/&\nx=1; x=2/' "$FORMAT_1" >class/twice
    iconv -f UTF-8 -t UTF-16 "$good" >class/wide
    cp "$ROOT/lab07/fases_memoria" class/$'=bin\nary\xff'
    head -c 2000000 /dev/zero >class/big
    mkfifo class/pipe
    : >class/-empty
    run -0 --separate-stderr grade class
    same ${#lines[@]} 12
    has "José Ñ,lab07,calificada,28,0,0,4,4,100,,\"'=HYPERLINK(\"\"x\"\"), \$(touch pwned)\""
    for row in 'dañada.*cut,está cortada' 'parámetros ajenos.*copied,le tocaba --mib' 'ajena.*nolab' 'future.*formato 3' \
        'dañada.*twice.*dos veces' 'wide.*UTF-16' "ajena.*'=bin\?ary\?" 'demasiado grande' 'ajena.*pipe' "'-empty.*vacío"; do
        matches "$row"
    done
    same "$(find . -name pwned)" ""
}

@test "calificar: uses the instructor's ranges and the student's environment, and no verdict in the file" {
    mkdir entregas && cp "$FORMAT_1" entregas
    sed -i -E 's/(permisos=)"---p"/\1"rw-p"/; s/^FASE: inicio/BIEN todo\n&/; s/^  fallos=1/  fallos=0; causa="no"/' entregas/*
    run -0 --separate-stderr grade entregas
    has "ana,lab07,calificada,21,1,6,3,4,85"
    edit expected/lab07.txt 's/"---p"/"rw-p"/'
    run -0 --separate-stderr grade entregas
    has "ana,lab07,calificada,22,0,6,3,4,88"
}

# bats test_tags=slow
@test "calificar: tells students apart, and names what is wrong with an edited file" {
    submit Peña $'explicaci\xf3n'
    submit Pena
    sed 's/= 45056 KiB$/= 44 MiB/' "$FORMAT_1" >entregas/unit
    cat "$FORMAT_1" "$FORMAT_1" >entregas/two
    sed '/^== entorno/,/^== pred/{/^==/!d}' "$FORMAT_1" >entregas/hollow
    run -0 --separate-stderr grade entregas
    for row in '^Peña,lab07,calificada' '^Pena,lab07,calificada' 'calificada,28,0,0,3,4,.*unit' \
        'dañada.*two.*más de una entrega' 'dañada.*hollow.*entorno.*vacía'; do
        matches "$row"
    done
}

@test "calificar: a question that cannot be evaluated costs the student nothing" {
    edit expected/lab07.txt '$a formato 1\npregunta | RW sin tocar | Rss | regoin / 1024 | KiB | ¿?'
    run -0 --separate-stderr grade "$ROOT/tests/fixtures/format-1"
    matches 'calificada,28,0,0,3,4,88,.*regoin'
}

# bats test_tags=slow
@test "calificar: an ID is one student in any letter case, however its accents are stored" {
    for id in PEÑA Peña $'Pen\xcc\x83a'; do submit "$id"; done
    run -0 --separate-stderr grade entregas
    same "$(cut -d, -f3 <<<"$output" | sort | xargs)" "calificada duplicada duplicada estado"
}

@test "calificar: grades the odd IDs that the first release accepted" {
    run -0 --separate-stderr grade "$ROOT/tests/fixtures/odd-ids"
    matches '^Ana Gil,lab12,calificada,'
    matches '^Pe\?a,lab12,calificada,'
}

# bats test_tags=slow
@test "calificar: what an editor or a mail program does is harmless, or is named" {
    submit ana
    damaged() {
        rm -rf class && mkdir class
        "${@:2}" <entregas/ana-lab07.txt >class/ana.txt
        run -0 --separate-stderr grade class
        matches "$1"
    }
    full=,calificada,28,0,0,4,4,100,
    damaged $full sed -E 's/"([^"]*)"/“\1”/g'
    damaged $full sed '1s/^/\xef\xbb\xbfAdjunto mi práctica:\n\n/; s/$/ \r/; s/^  /\t/; G'
    damaged $full sed 's/^Solo ocupa.*/Lo he pensado mejor:\n== salida ==\nsuma: 0/'
    damaged $full env LC_ALL=C.UTF-8 sed 's/.*/\U&/'
    damaged 'dañada.*líneas partidas' fold -s -w 76
    damaged 'dañada.*unid' fmt -w 76
    damaged 'dañada.*citada' sed 's/^/> /'
    damaged 'dañada.*quoted-printable' sed 's/=/=3D/g'
    damaged 'dañada.*UTF-8' iconv -c -f UTF-8 -t latin1
    damaged 'dañada.*su suma no coincide' sed 's/ = 0 KiB/ = 1 KiB/'
    damaged 'dañada.*su suma no coincide' sed 's/^intento: 1/intento: 2/'
    damaged 'dañada.*«suma»' sed '/^suma:/d'
}

# bats test_tags=slow
@test "calificar: the same run from two people is flagged on both rows; the same numbers are not" {
    for id in ana aná luis; do practise $id lab12 1 1 1 x >/dev/null; done
    same "$(grep -h ^opciones entregas/an*-* | uniq | wc -l)" 1
    hand_in Ana_1_assignsubmission_file entregas/ana-lab12.txt
    hand_in Ana_1_assignsubmission_file entregas/ana-lab12.txt again.txt
    hand_in Bea_2_assignsubmission_file entregas/aná-lab12.txt
    run -0 --separate-stderr grade class
    same "$(column estado) $(column copia)" "duplicada|calificada|calificada ||"

    rm class/Ana*/again.txt
    hand_in Cris_3_assignsubmission_file entregas/ana-lab12.txt
    hand_in Luis_4_assignsubmission_file entregas/luis-lab12.txt
    sed 's/^alumno: .*/alumno: max/' entregas/luis-lab12.txt >max.txt
    hand_in Max_5_assignsubmission_file max.txt
    run -0 --separate-stderr grade class
    same "$(column estado)" "calificada|calificada|calificada|calificada|dañada"
    same "$(sed 1d <<<"$output" | sed 's/,[^,]*$//; s/.*,//; s/_.*//' | paste -sd'|')" "Cris||Ana|Max|Luis"
    has "Copias" "${stderr:?}"

    practise ana lab12 1 1 1 x >/dev/null
    rm -r class
    hand_in Ana_1_assignsubmission_file entregas/ana-lab12.txt
    hand_in Cris_3_assignsubmission_file entregas/ana-lab12.anterior-1.txt
    run -0 --separate-stderr grade class
    same "$(column estado) $(column copia)" "calificada|calificada |"
    matches "Ana_1.*Cris_3.*identificador" "$stderr"

    rm -r class
    hand_in ana "$FORMAT_1"
    hand_in eva "$FORMAT_1"
    run -0 --separate-stderr grade class
    same "$(column nota) $(column copia)" "88|88 eva/ana-lab07.txt|ana/ana-lab07.txt"
    run -0 --separate-stderr grade --lab lab08 class
    same "$(column estado) $(column nota)" "otro laboratorio|otro laboratorio |"
}

# An export with what students really upload.
make_export() {
    need zip
    hand_in 'Ana Peña_1_assignsubmission_file' "$FORMAT_1"
    kit='class/Bea_2_assignsubmission_file/memlab'
    mkdir -p "$kit/entregas" "$kit/tests" "$kit/__MACOSX" 'class/Ciro_3_assignsubmission_file_' word
    cp -r "$ROOT"/{scripts,labs,expected,README.md} "$kit"
    cp -r "$ROOT/tests/fixtures" "$kit/tests"
    cp -r "$kit" class/Ciro_3_assignsubmission_file_
    cp "$ROOT"/tests/fixtures/odd-ids/* "$kit/entregas"
    (cd "$kit/.." && zip -qrm 'mi kit [1].zip' memlab)
    echo '<w/>' >word/document.xml
    zip -qr 'class/Dora_4_assignsubmission_file_práctica.docx' word
    iconv -c -f UTF-8 -t latin1 "$FORMAT_1" >'class/Eva_5_assignsubmission_file_e.txt'
    mkdir class/__MACOSX
    touch class/__MACOSX/x class/.DS_Store
    (cd class && zip -qr ../export.zip .)
}

# bats test_tags=slow
@test "calificar: takes the ZIP as it comes, like its folder" {
    need bsdtar
    make_export
    grade class >folder.csv
    run -0 --separate-stderr grade export.zip
    same "$output" "$(<folder.csv)"
    same "$(column estado)" "calificada|calificada|calificada|ajena|ajena|dañada"
    for row in '^Ciro,.*sin ninguna entrega' '^Dora,.*Word' '^Eva,.*UTF-8' 'mi kit \[1\].zip/memlab/entregas/.*,Bea,'; do matches "$row"; done
    PATH=$(path_without bsdtar) run -2 grade export.zip
    has bsdtar
}

# bats test_tags=slow
@test "calificar: a ZIP that is too large, deep, cut or escaping costs only its own row" {
    need zip
    need bsdtar
    hand_in good "$FORMAT_1"
    mkdir -p class/{big,cut,deep,escape,locked} many/in
    head -c 140M /dev/zero | zip -q -1 class/big/a.zip -
    cp "$FORMAT_1" 0.zip
    for level in 1 2 3 4; do zip -q $level.zip $((level - 1)).zip; done
    cp 4.zip class/deep
    head -c 300 1.zip >class/cut/a.zip
    zip -q -P secret class/locked/a.zip 0.zip
    echo x >file && ln -s "$PWD" link
    bsdtar -caPf class/escape/a.zip -s ',^file,../../../../work/escaped,' file link
    run -0 --separate-stderr grade class
    for row in '^big,,demasiado grande.*128 MiB' '^cut,,dañada' '^deep,,demasiado grande.*3 ZIP' '^escape,' '^locked,,dañada' ',88,'; do matches "$row"; done
    [[ ! -e escaped && -e file ]]
    run -2 grade class/cut/a.zip
}

@test "moodle: fills in grade and comment on the sheet's scale, and leaves every other byte" {
    make_export
    rm class/Bea*/*
    hand_in 'Zoe_9_assignsubmission_file' "$ROOT/tests/fixtures/release-1/submissions"/*lab12*
    sed 's/^FASE: inicio/&\n<b>: x=1; x=2/' "$FORMAT_1" >'class/Eva_5_assignsubmission_file_e.txt'
    printf '\xef\xbb\xbf%s\r\n' 'Identificador;"Nombre completo";Calificación;"Calificación Máxima";"Última modificación (calificación)";"Comentarios de retroalimentación";Texto' >sheet
    printf '%s\r\n' 'Participante1;"Peña; Ana";;10,00;-;"Buen trabajo.";"dos'$'\n''""líneas"""' 'Participante 5;Eva;;10,00;-;;' 'Participante 15;Sin Nada;7,00;10,00;-;=suyo;' >>sheet
    run -2 grade --moodle sheet class
    matches "lab07.*lab12.*--lab"
    grade --lab lab07 --moodle sheet class >filled 2>said
    same "$(sed '2d; 4d' filled)" "$(sed '2d; 4d' sheet)"
    has 'Participante1;"Peña; Ana";8,80;10,00;-;"Buen trabajo. [memlab] Predicciones de lab07: 3 de 4. Confusiones: «virtual por residente»";"dos' "$(<filled)"
    matches '^Participante 5;Eva;;10,00;-;".memlab. Sin nota: [^<]*&lt;b&gt;' "$(<filled)"
    for matter in 'Sin Nada \(7,00\)' '^  Ciro_3'; do matches "$matter" "$(<said)"; done
    grade --lab lab07 --moodle filled class | cmp - filled

    printf 'Week 3\n\nIdentifier,Maximum Grade,Grade\nParticipant 1,25.00,' >sheet
    run -0 --separate-stderr grade --lab lab07 --moodle sheet class
    same "$output" "$(<sheet)22.00"
    sed -i 's/25.00/Pass/' sheet
    run -2 --separate-stderr grade --lab lab07 --moodle sheet class
    same "$output" ""
    iconv -f UTF-8 -t UTF-16 filled >sheet
    run -2 grade --moodle sheet class
    has UTF-8
}

@test "lista: joins a roster by whichever column holds the IDs" {
    hand_in . "$FORMAT_1"
    practise '=2+2' lab07 1 1 1 1 x
    cp entregas/* class
    printf '%s\r\n' 'Grupo B' 'Nombre;Correo;Código' '"Gil, Ana";a@x;ANA ' '' 'Luis;l@x;007' >roster
    run -0 --separate-stderr grade --lista roster class
    same "$output" "$(printf '%s\r\n' 'Grupo B' 'Nombre;Correo;Código;nota;estado;comentario' \
        '"Gil, Ana";a@x;ANA ;88;calificada;"Predicciones de lab07: 3 de 4. Confusiones: «virtual por residente»"' '' 'Luis;l@x;007;;pendiente;')"
    for matter in 'pendientes.*: Luis\.$' '^  =2\+2-lab07'; do matches "$matter" "${stderr:?}"; done
    rm class/=*
    run -0 --separate-stderr grade --lista - class <<<$'luis\nana'
    has $'luis,,"sin entrega",\nana,88,'
}

@test "comentarios: a page for each student under Moodle's folder, and one that counts students" {
    for id in ana ana luis; do
        mib=$(mib_of $id)
        practise $id lab07 "$mib MiB" "$mib MiB" 1 1 "Lo dice $id."$'\033[2J' >/dev/null 2>&1
    done
    mkdir -p class/Ana_1_assignsubmission_file_
    cp entregas/ana* class/Ana_1_assignsubmission_file_
    hand_in Luis_2_assignsubmission_file entregas/luis*
    sed 's/permisos="---p"/permisos="rw-p"/' "$FORMAT_1" >class/Eva_3_assignsubmission_file_e.txt
    sed 's/^alumno: .*/alumno: ..\/..\/out/' "$FORMAT_1" >class/loose
    run -0 --separate-stderr grade --comentarios back class
    has "    3  virtual por residente" "${stderr:?}"
    same "$(find back -type f | LC_ALL=C sort | xargs)" "back/Ana_1_assignsubmission_file_/comentarios.txt back/Eva_3_assignsubmission_file_/comentarios.txt back/Luis_2_assignsubmission_file/comentarios.txt back/_._.._out/comentarios.txt back/resumen.txt"
    output=$(<back/Luis*/comentarios.txt)
    for text in "Nota: 0 de 100" "Se reservan $mib MiB" "predicho: $((mib * 1024)) KiB" "esperado: 0 KiB" "No (virtual por residente). "; do has "$text"; done
    has 'MAL     reserva inaccesible > región.permisos = "rw-p"' "$(<back/Eva*/comentarios.txt)"
    output=$(<back/resumen.txt)
    has "Alumnos: 3;"
    has "confunden: virtual por residente"
    same "$(grep -c 'Lo dice' <<<"$output")" 2
    lacks $'\033'

    echo "Mi nota a mano" >>back/Luis_2_assignsubmission_file/comentarios.txt
    run -0 grade --comentarios back class
    has "a mano" "$(<back/Luis*/.comentarios.txt.anterior)"
}
