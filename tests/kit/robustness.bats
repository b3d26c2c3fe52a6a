#!/usr/bin/env bats
# shellcheck source=../support/helpers.bash
. "$BATS_TEST_DIRNAME/../support/helpers.bash"

# Every lab, with what it needs to run.
each_lab() {
    for lab in "$ROOT"/lab[0-9][0-9]/*; do
        case $lab in
        */leer_memoria) "$@" "$lab" --arbol --mapeos "$pid" ;;
        */leer_massif) "$@" "$lab" "$ROOT/labs/lab11/ejemplo.massif" ;;
        */monitor) "$@" "$lab" --intervalo 1 --muestras 3 --pss --pid "$pid" ;;
        */mapa) "$@" "$lab" "$pid" ;;
        *) "$@" "$lab" ;;
        esac
    done
}

@test "a full disk or a closed pipe stops every lab with its cause" {
    cannot_write() {
        run -1 sh -c '"$@" >/dev/full' sh "$@"
        has "no queda espacio"
        run -1 bash -c 'exec 4<>pipe 5>pipe 4<&-; "$@" >&5' bash "$@"
        has "tubería está cerrada"
    }
    mkfifo pipe
    target chain 1
    each_lab cannot_write
}

# bats test_tags=slow
@test "a full disk or a closed pipe stops every script with a message" {
    cannot_write() {
        for redirection in '>/dev/full' '4<>pipe >pipe 4<&-'; do
            run ! bash -c "\"\$@\" <answers $redirection" bash "$ROOT/scripts/$1" "${@:2}"
            matches "^$1: no se pudo escribir"
            no_half_files
        done
    }
    mkfifo pipe
    each_script cannot_write
}

# bats test_tags=slow
@test "a disk that fills up halfway leaves the earlier result, and no half file" {
    mkdir resultados entregas
    echo mine | tee resultados/{lab07.svg,informe.html,massif-lab10-heap.out} >entregas/ana-lab07.txt
    support steps -shared -fPIC
    for command in "graficar.sh lab07" "informe.sh lab07" massif.sh "practica.sh --alumno ana lab07"; do
        read -ra words <<<"$command"
        [[ $command == practica* ]] && full=entregas || full=resultados
        FULL=$full LD_PRELOAD=$PWD/steps run -2 "$ROOT/scripts/${words[0]}" "${words[@]:1}" < <(yes 1 | head -n 5)
        has "no se pudo escribir"
        no_half_files
    done
    same "$(cat resultados/* entregas/* | uniq)" mine
}

# bats test_tags=slow
@test "with no room for temporary files, a script needs none or says so" {
    cramped() {
        run bash -c 'ulimit -f 0; "$@" <answers 2>&1' bash "$ROOT/scripts/$1" "${@:2}"
        case $1 in
        comprobar.sh | entorno.sh | tabla.sh | calificar.sh) same "$status" 0 ;;
        *)
            between "$status" 1 255
            matches "^$1: "
            ;;
        esac
        no_half_files
    }
    each_script cramped
}

# bats test_tags=slow
@test "input past each limit is refused, in little memory and time" {
    refuses() {
        run timeout 60 prlimit --as=$((400 << 20)) "${@:2}"
        between "$status" 1 2
        has "$1"
    }
    refuses "límite de 128 MiB" "$ROOT/scripts/tabla.sh" /dev/zero
    refuses "límite de 128 MiB" "$ROOT/scripts/comprobar.sh" lab07 - < <(yes x=1)
    refuses "no es un perfil" "$ROOT/lab11/leer_massif" /dev/zero
    refuses "no es un perfil" "$ROOT/lab11/leer_massif" /dev/urandom
    refuses "byte nulo" "$ROOT/lab15/coste_tabla" claves /dev/zero
    refuses "512 MiB" "$ROOT/lab15/coste_tabla" claves < <(yes "$(printf '%30000s' x)")
    mkdir class && (cd class && seq 20001 | xargs touch)
    refuses "más de 20000 archivos" "$ROOT/scripts/calificar.sh" class
    copy_kit
    yes 'f | x | 1 | = | | r' | head -n 1001 >"$KIT/expected/lab07.txt"
    refuses "límite de 1000 filas" "$KIT/scripts/comprobar.sh" lab07
    printf 'f | x | %s1 | = | | r\n' "$(printf '(%.0s' {1..600})" >"$KIT/expected/lab07.txt"
    refuses "500 caracteres" "$KIT/scripts/comprobar.sh" lab07
}

@test "expected/ as people save it gives the same verdicts" {
    save 1
    run -0 "$ROOT/scripts/comprobar.sh" lab07 saved
    clean=${output,,}
    copy_kit
    for damage in 's/$/\r/' '1s/^/\xef\xbb\xbf/' G 's/  */\t/g' 's/region/Región/g; s/^pregunta/PREGUNTA/'; do
        sed "$damage" "$ROOT/expected/lab07.txt" >"$KIT/expected/lab07.txt"
        run -0 "$KIT/scripts/comprobar.sh" lab07 saved
        same "${output,,}" "$clean"
    done
    tr '\n' '\r' <"$ROOT/expected/lab07.txt" >"$KIT/expected/lab07.txt"
    run -2 "$KIT/scripts/comprobar.sh" lab07 saved
    has "acaban en CR"
}

# bats test_tags=slow
@test "Memcheck is clean on every lab that can run under it" {
    # The faults of 14 are its lesson, 18 would limit Valgrind's own addresses, and 19 needs a small cgroup.
    clean() { [[ $1 == */lab1[489]/* ]] || valgrind -q --leak-check=full --error-exitcode=99 "$@" >/dev/null; }
    target chain 1
    each_lab clean
    seq 3000 | clean "$ROOT/lab15/coste_tabla" claves
}
