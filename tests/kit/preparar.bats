#!/usr/bin/env bats
# shellcheck source=../support/helpers.bash
. "$BATS_TEST_DIRNAME/../support/helpers.bash"

# prepare UID MISSING...: apt and sudo are stand-ins that only say what they were asked.
prepare() {
    local bin
    bin=$(path_without "${@:2}")
    [[ " $* " == *" apt-get "* ]] || fake apt-get "echo \"APT \$*\"; exit ${APT_STATUS:-0}"
    [[ " $* " == *" sudo "* ]] || fake sudo 'echo SUDO; "$@"'
    fake id "echo $1"
    PATH=$bin "$ROOT/scripts/preparar.sh"
}

@test "preparar: installs nothing when nothing is missing" {
    run -0 prepare 0
    same "$output" "No falta nada."
}

@test "preparar: shows the command, then installs only what is missing" {
    run -0 prepare 0 'gnuplot*' time
    same "${lines[1]}" "  apt-get update && apt-get install -y --no-install-recommends gnuplot-nox time"
    same "${lines[3]}" "APT install -y --no-install-recommends gnuplot-nox time"
}

@test "preparar: uses sudo for an ordinary user, or says whom to ask" {
    run -0 prepare 1000 valgrind
    has "sudo apt-get install -y --no-install-recommends valgrind"
    has SUDO
    run -0 prepare 1000 valgrind sudo
    has "No hay sudo"
    lacks APT
}

@test "preparar: a failed installation fails" {
    APT_STATUS=100 run -1 prepare 0 valgrind
    matches "^preparar.sh: .*valgrind"
}

@test "preparar: without apt it lists packages, and needs only the compiler and make" {
    run -0 prepare 0 apt-get valgrind
    has "dnf install valgrind"
    run -1 prepare 0 apt-get make
    has "dnf install make"
}

@test "preparar: Lua 5.5 is enough for a student, and the advice for the tests names 5.4's package" {
    bin=$(path_without apt-get 'lua*')
    fake lua 'echo Lua 5.5.0'
    PATH=$bin run -0 "$ROOT/scripts/preparar.sh"
    same "$output" "No falta nada."
    PATH=$bin run -0 "$ROOT/scripts/preparar.sh" --pruebas
    matches 'pacman .* lua54'
}

@test "preparar: offers bubblewrap to an instructor only" {
    bin=$(path_without apt-get bwrap)
    PATH=$bin run -0 "$ROOT/scripts/preparar.sh"
    lacks bubblewrap
    PATH=$bin run -0 "$ROOT/scripts/preparar.sh" --docente
    has "Debian, Ubuntu: bubblewrap"
}
