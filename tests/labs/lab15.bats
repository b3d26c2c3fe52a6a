#!/usr/bin/env bats
# shellcheck source=../support/helpers.bash
. "$BATS_TEST_DIRNAME/../support/helpers.bash"

LAB=$ROOT/lab15/coste_tabla

# agrees_with VERSION: the model against that interpreter's own allocator, bytes and peak.
agrees_with() {
    lua=$(bash -c '. "$0/scripts/lib/herramientas.sh"; ruta_de_lua "$1"' "$ROOT" "$1") || missing "Lua $1 is not installed"
    support luacount -shared -fPIC
    run -0 "$lua" "$ROOT/tests/support/tables.lua" ./luacount "$LAB" keys 600
    same "$output" "600 agreed"
    run -0 "$lua" "$ROOT/tests/support/tables.lua" ./luacount "$LAB" patterns 150
    bin=$(path_without 'lua*')
    ln -s "$lua" "$bin/lua"
    PATH=$bin run -0 "$ROOT/scripts/comprobar.sh" lab15
    has "BIEN    medido en Lua $1 > registros"
}

# bats test_tags=slow
@test "lab15: seeded insertions and patterns match Lua 5.4 to the byte" { agrees_with 5.4; }
# bats test_tags=slow,conda
@test "lab15: seeded insertions and patterns match Lua 5.5 to the byte" { agrees_with 5.5; }

@test "lab15: a few seeded insertions match Lua 5.4 to the byte" {
    need lua5.4
    support luacount -shared -fPIC
    run -0 lua5.4 "$ROOT/tests/support/tables.lua" ./luacount "$LAB" keys 60
    same "$output" "60 agreed"
}

@test "lab15: a pattern shows its parts, its peak and its room" {
    run -0 "$LAB" --lua 5.5 secuencia 1000000
    same "$(value bytes)" 9437236
    has "pico=14155832 B; caben_más=48576"
    has "huecos=1048576; claves=1000000; lleno=95.4 %"
    run -0 "$LAB" --lua 5.4 --array 100000 banderas 100000
    same "$(value bytes)" 1600056
    has "en bits: bytes=25064 B"
}

@test "lab15: only interned strings are an estimate" {
    run -0 "$LAB" --lua 5.5 cadenas 3000 --longitud 40
    same "$(value bytes)" 326128
    has estimación
    run -0 "$LAB" --lua 5.5 cadenas 3000 --longitud 41
    same "$(value bytes)" 320360
    lacks estimación
}

@test "lab15: every line of a key list is data" {
    run -0 "$LAB" --lua 5.4 claves < <(printf '\xef\xbb\xbf1\r\n"1"\n001\n+2\n-0\n0\n\n""\na\nA\n"a"\n 3\n1.0\n4')
    has "distintas=10; repetidas=4; positivas=3; otras=7"
    has 'mayor=4; densidad=0.7500; secuencia_perfecta="no"'
    has "cadenas: bytes=158 B; claves=6"
    has borrados
}

@test "lab15: repeats are counted as sort -u counts them" {
    awk 'BEGIN { srand(1); for (i = 0; i < 5001; i++) print "k" int(rand() * rand() * 3000) }' >keys
    distinct=$(sort -u keys | wc -l)
    run -0 "$LAB" claves keys
    has "distintas=$distinct; repetidas=$((5001 - distinct));"
}

@test "lab15: a perfect sequence can live in the hash" {
    run -0 "$LAB" --lua 5.4 --hash 1000 claves < <(seq 1000)
    has 'secuencia_perfecta="sí"'
    has "nodos=1024; claves=1000"
}

@test "lab15: refuses what Lua would refuse, overflow and bad lists" {
    refuses() {
        run -1 "$LAB" "${@:2}"
        has "$1"
    }
    "$LAB" dispersa 1073741824 >/dev/null
    refuses "table overflow" dispersa 1073741825
    refuses "table overflow" secuencia 10000000000000
    refuses desbordamiento dispersa 10 --paso 9223372036854775807
    refuses desbordamiento efimeras 70000000000000000 --campos 100
    refuses "no existen 300 cadenas" cadenas 300 --longitud 1
    refuses "5.4 o 5.5" --lua 5.3
    refuses "--paso no se aplica" secuencia 5 --paso 2
    refuses "línea 2: el entero no cabe" claves <<<$'1\n9223372036854775808'
    refuses "UTF-16" claves < <(seq 3 | iconv -t UTF-16)
    refuses "32 KiB" claves < <(yes | tr -d '\n')
}

# bats test_tags=slow
@test "lab15: refuses an endless list" {
    run -1 "$LAB" claves < <(yes)
    has "20 millones"
}

@test "lab15: medir.lua measures a student's constructor" {
    need lua5.4
    run -0 lua5.4 "$ROOT/labs/lab15/medir.lua" '{x=1, y=2, z=3}'
    same "$(value bytes)" 152
    run -1 lua5.4 "$ROOT/labs/lab15/medir.lua" '{x='
    has "no compila"
    run -1 lua5.4 "$ROOT/labs/lab15/medir.lua" 'local t = {}'
    has "no devuelve nada"
}

# bats test_tags=slow
@test "lab15 wrong: the hash is not rounded up" {
    PATH=$(path_without 'lua*') wrong lab15/modelo.c 's/\.nodos = potencia_de_dos\(campos\)/.nodos = campos/' 'registros > Lua 5.4.bytes'
}

# bats test_tags=slow
@test "lab15 wrong: 5.5 keeps the napkin's header" {
    PATH=$(path_without 'lua*') wrong lab15/modelo.c 's/56 : 48/56 : 56/' 'secuencia > Lua 5.5.bytes'
}

@test "lab15: only the loops that create objects make the collector run" {
    need lua5.4
    run -0 lua5.4 "$ROOT/labs/lab15/recolector.lua"
    matches '^una tabla nueva: ciclos=[1-9]'
    matches '^una cadena nueva: ciclos=[1-9]'
    matches '^dos valores: ciclos=0$'
    matches '^la misma tabla: ciclos=0$'
}
