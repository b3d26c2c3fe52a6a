#!/usr/bin/env bash
# Usage: screenshot.sh >docs/mapa.svg
# The README's picture: a real tmux window with mapa above and compartir below, just after the copy on write.
# shellcheck source=../../scripts/lib/labs.sh
. "$(dirname "$0")/../../scripts/lib/labs.sh"
# shellcheck source=../../scripts/lib/temporales.sh
. "$LIB/temporales.sh"
cd "$RAIZ" || exit
make -s lab03 lab16
export LC_ALL=C.UTF-8
unset NO_COLOR

term() { tmux -f /dev/null -S "$TMP/tmux" "$@"; }
step() { term send-keys -t "$lab" Enter && sleep 1; }

lab=$(term new-session -d -P -F '#{pane_id}' -x 97 -y 39 lab03/compartir pausa)
step
parent=$(term display-message -p -t "$lab" '#{pane_pid}')
map=$(term split-window -b -l 31 -P -F '#{pane_id}' lab16/mapa --seguir "$parent")
sleep 1
step
{
    echo "\$ lab16/mapa --seguir $parent"
    term capture-pane -e -p -t "$map"
    printf '\033[m\n$ lab03/compartir pausa\n'
    term capture-pane -p -t "$lab" | grep -A3 '^FASE: el hijo'
} | gawk -v columns=97 -f tests/support/screenshot.awk
term kill-server
