-- A brick-breaker in a hand-written loop with a probe in it. It plays itself
-- until an arrow key is pressed. Try: stepscope -- love loop/probe/examples/love

-- A game of your own keeps stepscope.lua beside main.lua, and needs no such line.
package.path = love.filesystem.getSource() .. "/../../?.lua;" .. package.path

local scope = require "stepscope"
local bricks = require "bricks"

local STEP, MAX_FRAME, MAX_ACCUM, MAX_STEPS, SPEED = 1 / 60, 0.25, 0.25, 8, 1
local accumulator, frames = 0, 0
local game, playing

local function startLevel(level)
  game = bricks.new(level)
  scope.mark("Level " .. level)
end

local function steer()
  if not playing then return nil end
  return (love.keyboard.isDown("right") and 1 or 0) - (love.keyboard.isDown("left") and 1 or 0)
end

function love.load()
  io.stdout:setvbuf("line")
  startLevel(1)
end

function love.keypressed(key)
  playing = playing or key == "left" or key == "right"
  if key == "escape" then love.event.quit() end
end

function love.update(dt)
  local began = love.timer.getTime()

  STEP = scope.tune("step", STEP)
  MAX_FRAME = scope.tune("max-frame", MAX_FRAME)
  MAX_ACCUM = scope.tune("max-accum", MAX_ACCUM)
  MAX_STEPS = scope.tune("max-steps", MAX_STEPS)
  SPEED = scope.tune("speed", SPEED)

  accumulator = accumulator + math.min(dt, MAX_FRAME) * SPEED
  accumulator = math.min(accumulator, math.max(MAX_ACCUM, 2 * STEP))
  local steps = 0
  while accumulator >= STEP and steps < MAX_STEPS do
    scope.step()
    bricks.simulate(game, STEP, steer())
    if game.left == 0 then startLevel(game.level + 1) end
    accumulator, steps = accumulator - STEP, steps + 1
  end
  scope.frame(dt, accumulator)

  if not love.graphics then
    if frames % 15 == 0 then print(bricks.score(game)) end
    frames = frames + 1
    love.timer.sleep(began + 1 / 60 - 0.001 - love.timer.getTime()) -- in place of vsync; love.run sleeps 1 ms more
  end
end

function love.draw()
  bricks.draw(game, math.min(accumulator / STEP, 1))
end
