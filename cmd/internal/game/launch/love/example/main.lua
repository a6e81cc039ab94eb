-- Hopper: a correct fixed-timestep game, with a switch for each classic bug.
-- Arrows run and space jumps. The number keys are the switches, so
--
--   stepsim verify . --watch player.y --press space@1s                is the same at every rate, and
--   stepsim verify . --watch player.y --press space@1s --press 3@0s   is not.

local draw = require "draw"

local STEP, MAX_FRAME = 1 / 60, 0.25
local RUN, JUMP, GRAVITY = 220, 400, 900 -- pixels and seconds, with y upward
local FOLLOW = 6 -- how quickly the camera closes in, per second

local bugs = {
  { id = "perFrame", label = "One update a frame" },
  { id = "gravity", label = "Gravity in each frame" },
  { id = "variable", label = "Variable step" },
  { id = "cleared", label = "Press cleared each frame" },
  { id = "lerp", label = "Constant lerp" },
  { id = "clamped", label = "Clamped delta time" },
}
local bug = {} -- which are on, by id

local player = { x = 0, y = 0, vy = 0, facing = 1 }
local previous = { x = 0, y = 0 } -- a step ago
local shown = { x = 0, y = 0 } -- between the two
local camera = { x = 0 }
local accumulator, jumpPressed = 0, false

local function step(dt)
  previous.x, previous.y = player.x, player.y
  local direction = (love.keyboard.isDown("right") and 1 or 0) - (love.keyboard.isDown("left") and 1 or 0)
  if direction ~= 0 then player.facing = direction end
  if jumpPressed and player.y == 0 then player.vy = JUMP end
  jumpPressed = false

  if not bug.gravity then player.vy = player.vy - GRAVITY * dt end
  player.x, player.y = player.x + direction * RUN * dt, player.y + player.vy * dt
  if player.y <= 0 then player.y, player.vy = 0, 0 end
end

function love.keypressed(key)
  local switch = bugs[tonumber(key)]
  if switch then bug[switch.id] = not bug[switch.id] end
  if key == "space" then jumpPressed = true end -- it stays set until a step has seen it
  if key == "escape" then love.event.quit() end
end

function love.update(dt)
  dt = math.min(dt, bug.clamped and STEP or MAX_FRAME)
  if bug.gravity then player.vy = player.vy - GRAVITY * STEP end

  local alpha = 1
  if bug.perFrame then
    step(STEP)
  elseif bug.variable then
    step(dt)
  else
    accumulator = accumulator + dt
    while accumulator >= STEP do
      step(STEP)
      accumulator = accumulator - STEP
    end
    alpha = accumulator / STEP
  end
  if bug.cleared then jumpPressed = false end

  shown.x, shown.y = previous.x + (player.x - previous.x) * alpha, previous.y + (player.y - previous.y) * alpha
  camera.x = camera.x + (shown.x - camera.x) * (bug.lerp and 0.1 or 1 - math.exp(-FOLLOW * dt))
  draw.remember(shown, dt)
end

function love.draw()
  draw.world(camera)
  draw.hopper(shown, player, camera)
  draw.switches(bugs, bug)
end
