-- Replaces the particles of a fixed pool.
local particles = {}
for tick = 1, math.maxinteger do
  particles[tick % 20000 + 1] = { x = tick, y = -tick, name = "particle " .. tick }
end
