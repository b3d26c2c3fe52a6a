local AYUDA = [[
Uso: lua medir.lua ['CONSTRUCTOR']
Mide en este intérprete los casos de coste_tabla, y muestra tres maneras de medir mal.
Con un argumento, mide lo que devuelva ese código: '{x=1, y=2}' o 'local t = {} ... return t'.
]]

local MILLON = 1000000

local function fallar(mensaje)
  io.stderr:write("medir.lua: ", mensaje, "\n")
  os.exit(1)
end

local function escribir(formato, ...)
  local bien, causa = io.write(formato:format(...), "\n")
  if bien then bien, causa = io.flush() end
  if not bien then fallar("no se pudo escribir la salida: " .. causa) end
end

local function bytes() return math.floor(collectgarbage("count") * 1024) end

local function ahondar(niveles) return niveles > 0 and not ahondar(niveles - 1) end

-- El contador incluye la pila, que crece con las llamadas y encoge un poco en cada recolección.
-- Para que dos lecturas se puedan restar, las dos la dejan exactamente igual.
local function leer(recolectar)
  ahondar(100)
  while recolectar do
    local antes = bytes()
    collectgarbage()
    recolectar = bytes() ~= antes
  end
  ahondar(100)
  return bytes()
end

-- Los bytes que siguen vivos gracias al resultado o, «con_basura», todos los que se pidieron.
local function medir(construir, con_basura)
  local lecturas, resultado = { 0, 0 }, nil
  collectgarbage("stop")
  for i = 1, 2 do
    if i == 2 then resultado = construir() end
    lecturas[i] = leer(i == 1 or not con_basura)
  end
  return lecturas[2] - lecturas[1], resultado
end

-- Una función que crea tablas con n huecos. En 5.4 no hay table.create: vale un constructor de nil.
local function reservador(n)
  if table.create then return function() return table.create(n) end end
  return load("return {" .. ("nil,"):rep(n) .. "}")
end

local function llenar(t, n, paso)
  for i = 1, n do t[i * paso] = true end
  return t
end

local function casos_del_curso()
  local millon, cien_mil, palabras = reservador(MILLON), reservador(100000), reservador(1563)
  local x, y, z
  local function como_tabla(i) return { x = i, y = i } end
  local function como_valores(i) return i, i end
  local casos = {
    { "nada", function() end },
    { "secuencia reservada", function() return llenar(millon(), MILLON, 1) end },
    { "secuencia", function() return llenar({}, MILLON, 1) end },
    { "dispersa", function() return llenar({}, MILLON, 1000) end },
    { "registros", function()
      local t = millon()
      for i = 1, MILLON do t[i] = { x = i, y = i, z = i } end
      return t
    end },
    { "vectores", function()
      x, y, z = llenar(millon(), MILLON, 1), llenar(millon(), MILLON, 1), llenar(millon(), MILLON, 1)
    end },
    { "banderas", function() return llenar(cien_mil(), 100000, 1) end },
    { "bits", function() return llenar(palabras(), 1563, 1) end },
    { "efímeras", function() for i = 1, MILLON do como_tabla(i) end end, true },
    { "retornos múltiples", function() for i = 1, MILLON do como_valores(i) end end, true },
    { "búfer", function()
      local bufer = { x = 0, y = 0 }
      for i = 1, MILLON do bufer.x, bufer.y = como_valores(i) end
    end, true },
    { "cadenas", function()
      local t = {}
      for i = 1, MILLON do t[string.pack("i8", i)] = true end
      return t
    end },
  }
  escribir("\nFASE: medido en %s", _VERSION)
  for _, caso in ipairs(casos) do
    escribir("  %s: bytes=%d B", caso[1], (medir(caso[2], caso[3])))
  end
end

local function puntos_de_la_grafica()
  escribir("\nFASE: puntos en %s", _VERSION)
  for _, n in ipairs { 80, 128, 129, 200, 256, 257, 400, 512, 513, 800, 1024, 1025, 1600 } do
    escribir("  n %d: secuencia=%.2f B; dispersa=%.2f B", n,
      medir(function() return llenar({}, n, 1) end) / n,
      medir(function() return llenar({}, n, 1000) end) / n)
  end
end

local function medir_mal()
  local function tabla() return llenar({}, 1000, 1) end
  local function ensuciar() for _ = 1, 100000 do local _ = {} end end
  escribir("\nFASE: medir mal en %s", _VERSION)
  escribir("  bien medida: bytes=%d B", (medir(tabla)))

  ensuciar()
  local antes = leer(false)
  local viva = tabla()
  escribir("  con basura anterior: bytes=%d B; faltó recolectar antes de la primera lectura", leer(true) - antes)
  escribir("  con basura propia: bytes=%d B; faltó recolectar antes de la segunda",
    (medir(function() ensuciar() return tabla() end, true)))
  escribir("  sin referencia: bytes=%d B; nada apuntaba a la tabla, y el recolector se la llevó",
    (medir(function() tabla() end)))
end

local function rss_kib()
  local status <close> = io.open("/proc/self/status")
  return status and tonumber(status:read("a"):match("VmRSS:%s*(%d+)"))
end

local function medir_constructor(codigo)
  local construir, causa = load("return " .. codigo, "=constructor")
  if not construir then construir, causa = load(codigo, "=constructor") end
  if not construir then fallar("el código no compila: " .. causa) end
  local antes = rss_kib()
  local bien, total, resultado = pcall(medir, construir)
  if not bien then fallar("el código falló: " .. tostring(total)) end
  if resultado == nil then fallar("el código no devuelve nada; acábalo con «return t»") end

  escribir("\nFASE: tu constructor en %s\n  bytes=%d B; Lua=%d KiB", _VERSION, total, total // 1024)
  if antes then escribir("  el proceso creció: RSS=%d KiB", rss_kib() - antes)
  else escribir('  el proceso creció: RSS=NA; causa="no se pudo leer /proc/self/status"') end
end

if arg[1] == "-h" or arg[1] == "--help" or arg[1] == "--ayuda" then
  return escribir("%s", AYUDA:sub(1, -2))
elseif #arg > 1 then
  fallar("el código debe ir entero entre comillas; mira --ayuda")
elseif arg[1] then
  medir_constructor(arg[1])
else
  puntos_de_la_grafica()
  medir_mal()
  casos_del_curso()
end
escribir("\nFIN")
