# shellcheck shell=bash
# What a proof can call inside another system, where $KIT is the kit. The only way out is standard output.

# record NAME COMMAND...: outside, both streams become the file NAME, and the status NAME.status. Here, $recorded.
record() {
    local status=0
    recorded=$("${@:2}" 2>&1 </dev/null) || status=$?
    printf '\n@@ %s\n%s\n@@ %s.status\n%s\n@@\n' "$1" "$recorded" "$1" "$status"
    return "$status"
}

# check_kit [labNN]: the live check. A lab that fails runs once more, to leave an output to read.
check_kit() {
    local lab labs
    record entorno "$KIT/scripts/entorno.sh"
    record check "$KIT/scripts/comprobar.sh" "$@" && return
    labs=$(awk '/^lab[0-9]+$/ { lab = $0 } /^(MAL|FALTA)/ && !seen[lab]++ { print lab }' <<<"$recorded")
    for lab in $labs; do
        # shellcheck disable=SC2016 # for the other shell
        record "$lab" bash -c '. "$KIT/scripts/lib/labs.sh"; ejecutar_lab "$0"' "$lab"
    done
}
