-- Memoizes a function whose argument never repeats.
local memo = {}
for seed = 1, math.maxinteger do
  local sum = 0
  for i = 1, 2000 do
    sum = sum + seed % i
  end
  memo["seed " .. seed] = { sum = sum, text = ("x"):rep(200) }
end
