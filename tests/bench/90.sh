#!/usr/bin/env bash
# shellcheck source=lib.sh
. "$(dirname "$0")/lib.sh"

# Thirty students in each folder. The copies are judged in full before they are found to repeat.
for student in {1..30}; do
    printf '%s\n' 0 1 2 3 text | kit/scripts/practica.sh --alumno "s$student" lab07 >/dev/null
done
mkdir class large
for copy in {1..10}; do cp -r entregas "class/$copy"; done
for copy in {1..10}; do cp -r class "large/$copy"; done

whole=$(seconds 10 "kit/scripts/calificar.sh class")
report "calificar.sh / wc, 300 submissions" "$whole" "$(seconds 10 "wc $(echo class/*/*)")" '<=' 30
report "calificar.sh, 3,000 / 300 submissions" "$(seconds 3 "kit/scripts/calificar.sh large")" "$whole" '<=' 11
finish
