-- El archivo de una estación meteorológica. Lee de la entrada estándar dos clases de líneas:
--
--     86400 215 10132    una lectura: segundo, décimas de grado y décimas de hectopascal
--     ? 86400 90000      una consulta: el resumen de ese intervalo, con sus dos extremos
--
-- Las lecturas llegan por orden, y una consulta puede referirse a cualquiera de las anteriores.

local lecturas = {}

local function cuantas()
  return #lecturas
end

local function anotar(segundo, temperatura, presion)
  lecturas[#lecturas + 1] = { segundo = segundo, temperatura = temperatura, presion = presion }
end

local function lectura(i)
  local l = lecturas[i]
  return l.segundo, l.temperatura, l.presion
end

-- La posición de la primera lectura que no es anterior a ese segundo.
local function primera_desde(segundo)
  local izquierda, derecha = 1, cuantas() + 1
  while izquierda < derecha do
    local centro = (izquierda + derecha) // 2
    if lectura(centro) < segundo then
      izquierda = centro + 1
    else
      derecha = centro
    end
  end
  return izquierda
end

local function resumir(desde, hasta)
  local primera, ultima = primera_desde(desde), primera_desde(hasta + 1) - 1
  if primera > ultima then
    return "sin lecturas"
  end
  local minima, maxima, suma = math.maxinteger, math.mininteger, 0
  for i = primera, ultima do
    local _, temperatura, presion = lectura(i)
    minima = math.min(minima, temperatura)
    maxima = math.max(maxima, temperatura)
    suma = suma + presion
  end
  local n = ultima - primera + 1
  return string.format("%d lecturas, de %d a %d, presión %d", n, minima, maxima, suma // n)
end

local function en_orden(segundo)
  return cuantas() == 0 or lectura(cuantas()) < segundo
end

-- Devuelve el defecto de la línea, o nil.
local function atender(linea)
  local desde, hasta = linea:match("^%? (%d+) (%d+)%s*$")
  if desde then
    print(resumir(tonumber(desde), tonumber(hasta)))
    return nil
  end
  local segundo, temperatura, presion = linea:match("^(%d+) (%-?%d+) (%d+)%s*$")
  if not segundo then
    return "no es una lectura ni una consulta"
  end
  if not en_orden(tonumber(segundo)) then
    return "llega fuera de orden"
  end
  anotar(tonumber(segundo), tonumber(temperatura), tonumber(presion))
  return nil
end

local numero = 0
for linea in io.lines() do
  numero = numero + 1
  local defecto = atender(linea)
  if defecto then
    print(string.format("línea %d: %s", numero, defecto))
  end
end
print(string.format("%d lecturas en el archivo", cuantas()))
