#!/usr/bin/env bash
# shellcheck source=lib.sh
. "$(dirname "$0")/lib.sh"

lab=kit/lab15/coste_tabla
echo 'local t = {} for i = 1, 1000000 do t[i] = {x = i, y = i, z = i} end' >records.lua
echo 'local t = {} for key in io.lines(arg[1]) do t[math.tointeger(key) or key] = true end' >keys.lua

large=$(seconds 200 "$lab registros 1000000000")
report "lab15, 10^9 / 10^3 records" "$large" "$(seconds 200 "$lab registros 1000")" '<=' 2
report "Lua building 10^6 records / lab15 on 10^9" "$(seconds 5 "lua5.4 records.lua")" "$large" '>=' 100

seq 1000000 >dense
awk 'BEGIN { srand(1); for (i = 0; i < 1000000; i++) print (i % 2 ? "key" : "") int(rand() * 1e7) }' >mixed
for list in dense mixed; do
    head -n 100000 $list >tenth
    whole=$(seconds 10 "$lab claves $list")
    report "lab15 claves, 10^6 / 10^5 $list keys" "$whole" "$(seconds 20 "$lab claves tenth")" '<=' 20
    report "lab15 claves / Lua, 10^6 $list keys" "$whole" "$(seconds 5 "lua5.4 keys.lua $list")" '<=' 1
done
finish
