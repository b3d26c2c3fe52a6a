-- Usage: lua tables.lua MODULE LAB keys|patterns ROUNDS
-- Builds seeded random tables for real and requires the lab to give the same bytes and peak.
local module, lab, kind, rounds = table.unpack(arg)
local take, detach = assert(package.loadlib(module, "take")), package.loadlib(module, "detach")
local random = math.random
math.randomseed(15)

local function creator(slots, nodes)
  if table.create then return function() return table.create(slots, nodes) end end
  return load("return {" .. ("nil,"):rep(slots) .. ("x=nil,"):rep(nodes) .. "}")
end

-- The first run grows the stack, so that the second allocates nothing but the table.
local function measure(build)
  collectgarbage()
  collectgarbage("stop")
  local bytes, peak
  for _ = 1, 2 do
    take()
    build()
    bytes, peak = take()
  end
  return bytes, peak
end

local function compare(arguments, build)
  local command = ("'%s' --lua %s %s"):format(lab, _VERSION:sub(5), arguments)
  local pipe <close> = io.popen(command)
  local text = pipe:read("a")
  local model = text:match("bytes=(%d+)") .. " " .. text:match("pico=(%d+)")
  local real = ("%d %d"):format(measure(build))
  assert(model == real, ("%s: model %s, Lua %s"):format(command, model, real))
  return text
end

local makers = {
  function(i) return i end,
  function(i, n) return n + 1 - i end,
  function(_, n) return random(n) end,
  function(_, n) return random(3 * n) end,
  function(i) return 2 * i end,
  function(i) return 3 * i end,
  function(_, n) return random(-n, n) end,
  function() return (1 << random(28, 62)) + random(-1, 1) end,
  function(_, n) return "k" .. random(n) end,
  function(_, n) return tostring(random(n)) end,
  function(_, n) return ("long"):rep(11) .. random(n) end,
}

local function presize(n)
  local slots, nodes = random(3) == 1 and random(0, 2 * n) or 0, random(4) == 1 and random(0, n) or 0
  return creator(slots, nodes), (" --array %d --hash %d"):format(slots, nodes)
end

local function random_keys()
  local keys, file = {}, assert(io.open("keys", "w"))
  for _ = 1, random(4) do
    local maker, n = makers[random(#makers)], random(1 << random(10))
    for i = 1, n do keys[#keys + 1] = maker(i, n) end
  end
  for _ = 1, random(0, 1) * #keys do
    local a, b = random(#keys), random(#keys)
    keys[a], keys[b] = keys[b], keys[a]
  end
  for _, key in ipairs(keys) do file:write(math.type(key) and key or '"' .. key .. '"', "\n") end
  file:close()
  local create, options = presize(#keys)
  compare("claves keys" .. options, function()
    local t = create()
    for i = 1, #keys do t[keys[i]] = true end
  end)
end

local function random_pattern()
  local n, step, fields = random(0, 1 << random(12)), random(1 << random(0, 5)), random(9)
  local create, options = presize(n)
  local record = creator(0, fields)
  local function series(count, stride, value)
    return function()
      local t = create()
      for i = 1, count do t[i * stride] = value and value() or true end
    end
  end
  local text = compare(("dispersa %d --paso %d"):format(n, step) .. options, series(n, step))
  local room, now = tonumber(text:match("caben_más=(%d+)")), measure(series(n, step))
  assert(measure(series(n + room, step)) == now, "it grew before the predicted jump")
  assert(measure(series(n + room + 1, step)) ~= now, "no jump where predicted")
  compare(("registros %d --campos %d"):format(n, fields) .. options, series(n, 1, record))
  compare(("vectores %d --campos %d"):format(n, fields) .. options, function()
    for _ = 1, fields do
      local t = create()
      for i = 1, n do t[i] = true end
    end
  end)
  compare(("efimeras %d --campos %d"):format(n, fields), function() for _ = 1, n do record() end end)
end

local ok, problem = pcall(function()
  for _ = 1, tonumber(rounds) do (kind == "keys" and random_keys or random_pattern)() end
end)
detach()
assert(ok, problem)
print(rounds .. " agreed")
