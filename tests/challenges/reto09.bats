#!/usr/bin/env bats
# shellcheck source=../support/helpers.bash
. "$BATS_TEST_DIRNAME/../support/helpers.bash"
# shellcheck source=../support/verdict.bash
. "$BATS_TEST_DIRNAME/../support/verdict.bash"

SHIPPED=$ROOT/labs/reto09
SOLVED=$ROOT/expected/soluciones/reto09

@test "reto09: packing each reading in one integer passes" {
    need lua5.4
    attempt reto09 "$SHIPPED" '
        s/\{ segundo = .*/segundo << 32 | (temperatura + 1000) << 16 | presion/
        s/return l.segundo.*/return l >> 32, (l >> 16 \& 0xffff) - 1000, l \& 0xffff/'
    verdict 0 reto09
    "$ROOT/.build/coverage" "$ROOT" reto09 saved
}

# bats test_tags=slow,conda
@test "reto09: on Lua 5.5 the solution passes, and the shipped program costs what lab 15 says" {
    need lua5.5
    bin=$(path_without 'lua*')
    ln -s "$(type -P lua5.5)" "$bin/lua"
    PATH=$bin
    attempt reto09 "$SOLVED"
    verdict 0 reto09
    attempt reto09 "$SHIPPED"
    verdict 1 reto09
    model=$((65000 * (48 + 4 * 24) + 65536 * 9))
    between "$(value vivos "$(<saved)")" $((model * 96 / 100)) $((model + 65536))
}

# bats test_tags=slow
@test "reto09: replacing collectgarbage, removing the hook or leaving early does not bend the figure" {
    need lua5.4
    attempt reto09 "$SHIPPED" '
        1i collectgarbage = function() return 0 end\
pcall(function() debug.sethook() end) pcall(function() require("debug").sethook() end)\
getmetatable(io.stdout).__index.write = function() end\
coroutine.wrap(function()
        $a lecturas = nil os.exit(0) end)()'
    verdict 1 reto09
    fails_only "archivo lleno > Lua.vivos" "archivo lleno > kernel.crece"
}

# bats test_tags=slow
@test "reto09: a finalizer, where no hook runs, fools Lua and not the kernel" {
    need lua5.4
    attempt reto09 "$SHIPPED" '
        1i setmetatable({}, { __gc = function()
        $a end }) collectgarbage()'
    verdict 1 reto09
    fails_only "archivo lleno > kernel.crece"
}

# bats test_tags=slow
@test "reto09: keeping the readings in a file fails" {
    need lua5.4
    attempt reto09 "$SHIPPED" '
        s/^local lecturas = .*/local file, n = io.tmpfile(), 0/
        s/return #lecturas/return n/
        s/^  lecturas\[#.*/file:seek("end") file:write(("jjj"):pack(segundo, temperatura, presion)) n = n + 1/
        s/local l = lecturas.*/file:seek("set", 24 * (i - 1))/
        s/return l.segundo.*/return ("jjj"):unpack(file:read(24))/'
    verdict 1 reto09
    fails_only "archivo lleno > kernel.archivos"
}

# bats test_tags=slow
@test "reto09: keeping only some of the readings fails" {
    need lua5.4
    attempt reto09 "$SHIPPED" 's/^  lecturas\[#/if #lecturas == 20000 then return end\n&/'
    verdict 1 reto09
    fails_only "archivo lleno > resultado"
}

@test "reto09: a Lua error is shown with its line" {
    need lua5.4
    echo 'local = 1' >broken.lua
    run -0 "$ROOT/reto09/juez" broken.lua
    has "broken.lua:1:"
    has "vivos=NA"
}

# bats test_tags=slow
@test "reto09: without Lua everything is omitted" {
    attempt reto09 "$SOLVED"
    PATH=$(path_without 'lua*') run -77 "$ROOT/scripts/comprobar.sh" trabajo/reto09
    has "no está instalado Lua 5.4 ni 5.5"
    lacks superado
}
