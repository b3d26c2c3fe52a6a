-- Uso: lua recolector.lua
-- Cuenta los ciclos que completa el recolector durante un millón de vueltas de cada bucle.

local ciclos = 0

-- Un testigo es basura desde que nace: cada ciclo lo recoge, y él deja otro en su lugar.
local function dejar_testigo()
  setmetatable({}, { __gc = function() ciclos = ciclos + 1; dejar_testigo() end })
end

local function contar(nombre, vuelta)
  collectgarbage()
  ciclos = 0
  for i = 1, 1000000 do vuelta(i) end
  print(("%s: ciclos=%d"):format(nombre, ciclos))
end

collectgarbage("incremental") -- lua5.4 arranca en modo generacional
dejar_testigo()
local bufer = { x = 0, y = 0 }
contar("una tabla nueva", function(i) return { x = i, y = i } end)
contar("dos valores", function(i) return i, i end)
contar("la misma tabla", function(i) bufer.x, bufer.y = i, i end)
contar("una cadena nueva", function(i) return "n" .. i end)
