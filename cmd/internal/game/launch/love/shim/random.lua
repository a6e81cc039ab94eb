-- Seeds the random numbers, and counts those that are drawn. Drawing a frame gets
-- numbers from elsewhere, or a faster run would leave different ones for its steps.

local plan, shim = ...
require("love.math")

local random = { draws = 0, drawing = false }
local spare = love.math.newRandomGenerator(plan.seed)
local generator = getmetatable(spare) -- of them all, including the one behind love.math.random
local uniform, normal, noted = generator.random, generator.randomNormal, false

local function counted(real, whileDrawing)
  return function(...)
    if not random.drawing then
      random.draws = random.draws + 1
      return real(...)
    end
    if not noted then shim.note("Random numbers that the game took while drawing came from a generator of their own.") end
    noted = true
    return whileDrawing(...)
  end
end

generator.random = counted(uniform, function(_, ...) return uniform(spare, ...) end)
generator.randomNormal = counted(normal, function(_, ...) return normal(spare, ...) end)
math.random = counted(math.random, function(...) return uniform(spare, ...) end)
math.randomseed(plan.seed)
love.math.setRandomSeed(plan.seed)

return random
