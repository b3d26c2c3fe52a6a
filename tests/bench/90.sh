#!/usr/bin/env bash
# shellcheck source=lib.sh
. "$(dirname "$0")/lib.sh"

# Thirty students in each folder. The copies are judged in full before they are found to repeat.
for student in {1..30}; do
    printf '%s\n' 0 1 2 3 text | kit/scripts/practica.sh --alumno "s$student" lab07 >/dev/null
done
mkdir class
for copy in {1..10}; do cp -r entregas "class/$copy"; done

whole=$(seconds 2 "kit/scripts/calificar.sh class")
report "seconds to grade 300 submissions" "$whole" 1 '<=' 15
report "calificar.sh, 300 / 30 submissions" "$whole" "$(seconds 3 "kit/scripts/calificar.sh entregas")" '<=' 11
finish
