#!/bin/sh
# Stands in for the tool that it is linked as, and counts a moment before it and one after, in $MOMENTS.
# At moment $FIRST it sends $SIGNAL to the script, as a terminal would; with $AGAIN, at every later one too.
moment() {
    echo >>"$MOMENTS"
    [ "$(wc -l <"$MOMENTS")" -ge "$FIRST" ] || return 0
    [ "${AGAIN:-}" ] || [ "$(wc -l <"$MOMENTS")" -eq "$FIRST" ] || return 0
    # bash 5.2 spins for ever on a SIGINT that arrives just as it starts to wait.
    while pgrep -s 0 -r R,D -x bash >/dev/null; do sleep 0.01; done
    kill "-$SIGNAL" "-$(ps -o sid= -p $$ | tr -d ' ')"
}

moment
PATH=${PATH#*:} "${0##*/}" "$@" || exit
moment
