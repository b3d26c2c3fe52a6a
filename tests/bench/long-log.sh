#!/usr/bin/env bash
# shellcheck source=lib.sh
. "$(dirname "$0")/lib.sh"

# A real log of lab 13, with its last sample repeated until there are 100,000.
kit/labs/lab13/medir.sh >short
awk '/^FASE: resumen/ {
         gsub(/_por_s=[0-9.]+/, "_por_s=0.0", sample)
         for (i = 1; i <= 100000; i++) printf "FASE: t=%.3f s\n%s", 100 + i / 20, sample
     }
     { print; sample = /^FASE/ ? "" : sample $0 "\n" }' short >log
# With a stand-in for gnuplot, what is left of a plot is the extraction of its data.
mkdir bin
ln -s "$(type -P true)" bin/gnuplot
PATH=$PWD/bin:$PATH

peer=$(seconds 3 "wc log")
for command in "comprobar.sh lab13" tabla.sh "tabla.sh --csv" "graficar.sh lab13"; do
    report "$command / wc, 100,000 samples" "$(seconds 3 "kit/scripts/$command log" --ignore-failure)" "$peer" '<=' 15
    read -ra words <<<"$command"
    env time -o peak -f %M "kit/scripts/${words[0]}" "${words[@]:1}" log &>/dev/null || true
    report "$command, peak RSS / size of the log" $(($(tail -n1 peak) * 1024)) "$(wc -c <log)" '<=' 3
done
finish
