-- Uso: lua medir.lua INFORME PROGRAMA
-- Ejecuta el programa y deja en INFORME el pico de sus bytes vivos. Todo lo que usa para medir está
-- en variables locales, tomadas antes: el programa no puede cambiarlas.

local INSTRUCCIONES, PASO = 1000, 32 * 1024
local recolector, poner_gancho = collectgarbage, debug.sethook
local informe, programa = assert(io.open(arg[1], "w")), arg[2]
local volver, escribir, volcar = informe.seek, informe.write, informe.flush

local function bytes()
  return recolector("count") * 1024 // 1 | 0
end

recolector()
local base, pico = bytes(), 0

-- Se anota sobre la marcha, porque el programa puede acabar con os.exit.
local function anotar()
  volver(informe, "set")
  escribir(informe, pico)
  volcar(informe)
end

-- Recolectar es caro: solo se hace cuando, contando la basura, hay bastante más que el pico.
local function mirar()
  local ahora = bytes() - base
  if ahora > pico + pico // 32 + PASO then
    recolector()
    local vivos = bytes() - base
    if vivos > pico then
      pico = vivos
      anotar()
    end
  end
end

-- Cada corrutina necesita su propio gancho.
for _, nombre in ipairs({ "create", "wrap" }) do
  local original = coroutine[nombre]
  coroutine[nombre] = function(cuerpo)
    return original(function(...)
      poner_gancho(mirar, "", INSTRUCCIONES)
      return cuerpo(...)
    end)
  end
end

-- Con debug, el programa podría quitar el gancho o llegar a estas variables.
debug, package.loaded.debug = nil, nil
arg = { [0] = programa }
anotar()
poner_gancho(mirar, "", INSTRUCCIONES)
local bien, causa = pcall(dofile, programa)
if not bien then -- sin la traza, que hablaría de este archivo
  io.stderr:write(tostring(causa), "\n")
  os.exit(1)
end
