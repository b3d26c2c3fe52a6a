#!/usr/bin/env bash
# shellcheck source=lib.sh
. "$(dirname "$0")/lib.sh"

# Thirty runs, handed in again and again. A copy is judged in full before it is found to be one.
for student in {1..30}; do
    printf '%s\n' 0 1 2 3 text | kit/scripts/practica.sh --alumno "s$student" lab07 >/dev/null
done
echo 'Identifier,Full name,Grade,Maximum Grade,Feedback comments' >sheet
mkdir class large
for n in {1..3000}; do
    echo "Participant $n,Student $n,,10.00," >>sheet
    cp "entregas/s$((n % 30 + 1))-lab07.txt" "large/Student ${n}_${n}_assignsubmission_file_lab07.txt"
    ((n > 300)) || cp "entregas/s$((n % 30 + 1))-lab07.txt" "class/${n}_${n}_assignsubmission_file_lab07.txt"
done
(cd large && zip -qr ../large.zip .)

whole=$(seconds 10 "kit/scripts/calificar.sh class")
report "calificar.sh / wc, 300 submissions" "$whole" "$(seconds 10 "wc $(echo class/*)")" '<=' 30
report "calificar.sh, 3,000 / 300 submissions" "$(seconds 3 "kit/scripts/calificar.sh large")" "$whole" '<=' 11
report "3,000 from a ZIP to a Moodle sheet and comments, in seconds" \
    "$(seconds 3 "kit/scripts/calificar.sh --moodle sheet --comentarios back large.zip" --prepare 'rm -rf back')" 1 '<=' 5
finish
