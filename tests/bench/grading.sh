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

# In a worksheet a copy gets no grade and no feedback, so this class has 3,000 different runs.
mkdir moodle
(
    # shellcheck disable=SC2034 # class.bash reads them
    ROOT=$RAIZ runs=0
    # shellcheck source=../support/class.bash
    . "$RAIZ/tests/support/class.bash"
    cd moodle || exit
    for n in {1..3000}; do challenge "Student ${n}_${n}_assignsubmission_file" "s$n" 50; done
    cd class && zip -qr ../../large.zip .
)

whole=$(seconds 10 "kit/scripts/calificar.sh class")
report "calificar.sh / wc, 300 submissions" "$whole" "$(seconds 10 "wc $(echo class/*)")" '<=' 30
report "calificar.sh, 3,000 / 300 submissions" "$(seconds 3 "kit/scripts/calificar.sh large")" "$whole" '<=' 11
report "3,000 from a ZIP to a Moodle sheet and comments, in seconds" \
    "$(seconds 3 "kit/scripts/calificar.sh --moodle sheet --comentarios back large.zip" --prepare 'rm -rf back')" 1 '<=' 5

# A class of different programs: each challenge's solution and its original.
# The peer runs the judges one after another, on programs that are already built.
for judge in kit/labs/reto*/juez.c; do
    lab=${judge%/*} lab=${lab##*/}
    for student in a b; do
        from=kit/labs/$lab
        [[ $student == a ]] || from=kit/expected/soluciones/$lab
        mkdir -p "$student/$lab"
        find "$from" -regex '.*\.\(c\|lua\)' ! -name juez.c ! -name medir.lua -exec cp -t "$student/$lab" {} +
        printf '%s\n' x y z | kit/scripts/practica.sh --alumno $student "$student/$lab" >/dev/null 2>&1
        echo "kit/$lab/juez ${PWD@Q}/$(realpath --relative-to=. "$(nucleo programa "$student/$lab")")" >>judges
    done
done
rm entregas/*-lab07.txt

# The submissions have already warmed everything up.
once() {
    local TIMEFORMAT=%R
    { time "$@" >once.log 2>&1; } 2>&1 || fallar "failed: $*"
}
own=$(once sh judges)
rejudged=$(once kit/scripts/calificar.sh --rejuzgar entregas)
report "--rejuzgar / (its judges' time / cores)" "$rejudged" \
    "$(awk -v own="$own" -v cores="$(nproc)" 'BEGIN { print own / cores }')" '<=' 1.5
finish
