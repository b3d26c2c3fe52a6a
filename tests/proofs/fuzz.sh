#!/usr/bin/env bash
# Usage: fuzz.sh LIBFUZZER_OPTION...   such as -runs=20000 or -max_total_time=180
# Fuzzes each C parser, seeded, under ASan and UBSan. A failing input is printed in base64.

# shellcheck source=lib.sh
. "$(dirname "$0")/lib.sh"
need clang

build=(clang -std=c17 -D_GNU_SOURCE -I"$RAIZ/common" -I"$RAIZ/scripts" -O1 -g '-fsanitize=fuzzer,address,undefined' -fno-sanitize-recover=all)
"${build[@]}" -o core "$RAIZ"/{tests/proofs/fuzz-core.c,scripts/base/*.c,scripts/nucleo/*/*.c,scripts/base/*/*.c} -lm -Dmain=nucleo &
core=$!
"${build[@]}" -Dmain=leer_massif -c "$RAIZ/labs/lab11/leer_massif.c"
make -s -C "$RAIZ" lab13 # the archive only completes the link: what is fuzzed is compiled here
"${build[@]}" -o labs leer_massif.o "$RAIZ"/{tests/proofs/fuzz.c,common/*.c,labs/lab15/{claves,modelo}.c} \
    "$RAIZ"/scripts/instrumentos/{muestreo/{discos,grupo},massif/{perfil,lector,duenos,lectura,conocidos},valgrind/{marcos,analizado,mensajes}}.c \
    "$RAIZ/.build/libinstrumentos.a"

mkdir -p proc/{1/task/1,2} seeds/{proc,massif,keys,numbers}
for file in {1,2}/{stat,status,smaps} 1/task/1/children meminfo vmstat diskstats memory.max; do ln -s "$TMP/input" "proc/$file"; done
for file in self/{stat,status,smaps,cgroup} meminfo diskstats; do head -c 2000 "/proc/$file" >"seeds/proc/${file#*/}"; done
cp "$RAIZ/labs/lab11/ejemplo.massif" seeds/massif
sed '/snapshot=1$/,/snapshot=12$/d; /snapshot=14$/,$d' seeds/massif/ejemplo.massif |
    sed '/^snapshot=13/,$!{/^\(desc\|cmd\|time_unit\)/!d}' >seeds/massif/one-tree
printf '%s\n' 1 2 -3 '"4"' x 2147483648 9223372036854775807 >seeds/keys/mixed
echo '4096 9223372036854775807 12 año' >seeds/numbers/three

cp "$RAIZ/expected/lab07.txt" ranges
cp "$RAIZ/expected/confusiones.txt" confusions
cp "$RAIZ/tests/fixtures/format-1/ana-lab07.txt" submission
sed '1,/^== salida/d' submission >output
for target in ranges submission output; do install -D $target seeds/$target/sound; done
cp "$RAIZ"/expected/lab{06,11}.txt seeds/ranges
mkdir seeds/record
find "$RAIZ/tests/diagnosis/records" -name '*.txt' -size -12k -exec cp -t seeds/record {} +
wait "$core"

# fuzz FUZZER/TARGET OPTION...
fuzz() { FUZZ=${1#*/} "./${1%/*}" -seed=1 -max_len=40000 -timeout=20 "${@:2}" "seeds/${1#*/}" >/dev/null 2>log; }
for target in labs/{proc,massif,keys,numbers} core/{output,ranges,submission}; do
    verdict "fuzz: $target" log fuzz "$target" "$@"
    echo "# $(tail -n1 log)"
done
# A diagnosis frees nothing, since the program ends with it.
ASAN_OPTIONS=detect_leaks=0 verdict "fuzz: core/record" log fuzz core/record -detect_leaks=0 "$@"
echo "# $(tail -n1 log)"
finish
