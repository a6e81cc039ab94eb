-- Plays the plan's frames and input, and prints the lines that play.Run reads.
-- A frame ends at love.graphics.present, since a game with a love.run of its own
-- may never call love.update.

local plan, paths, own = ...
local watched, search = paths.watch(plan.watch)
local stdout, exit = io.stdout, os.exit

-- A loop may skip its drawing to catch up, which takes no time. One that goes round
-- more often than this without drawing is waiting for time to pass.
local MOST_SKIPPED = 16
-- A game that has not drawn for this many seconds by the end may be stuck in a loop that reads events.
local LONGEST_UNDRAWN = 0.5

-- Each line is sent whole, or what the game writes to stderr could land inside one.
local function tell(format, ...)
  stdout:write("@stepscope " .. format:format(...):gsub("%c", " ") .. "\n")
  stdout:flush()
end

local shim = {}

function shim.note(text) tell("note %s", text) end

function shim.failed(message)
  message = message:gsub("^Thread error %b()%s*", "in a thread, ")
  tell("fail %s", message:match("^[^\n]*"):gsub(":$", ""))
  exit(1)
end

-- The values that the game gives to its own probe stand until it gives them again.
local given, givenNames = {}, {}

function shim.foundProbe(probe)
  function probe.watch(name, value)
    name = tostring(name)
    if not given[name] then givenNames[#givenNames + 1] = name end
    given[name] = type(value) == "boolean" and (value and 1 or 0) or tonumber(value) or 0 / 0
  end
end

local function tellGiven(verb)
  for _, name in ipairs(givenNames) do tell("%s %.17g %s", verb, given[name], name) end
end

local function tellValues()
  if #watched == 0 then tellGiven("value") end
  for _, w in ipairs(watched) do
    local value = given[w.name] or w.read()
    if value then tell("value %.17g %s", value, w.name) end
  end
end

local function survey()
  tellGiven("candidate")
  paths.survey(function(path, value) tell("candidate %.17g %s", value, path) end)
end

-- Pixels are most of a frame's cost. A canvas that is filled while the game loads
-- or updates may be read back, so that is still drawn.
local function skipDrawing(random)
  local getCanvas = love.graphics.getCanvas
  for name in ("arc circle draw drawInstanced ellipse line points polygon print printf rectangle"):gmatch("%S+") do
    local real = love.graphics[name]
    love.graphics[name] = function(...)
      if not random.drawing and getCanvas() then return real(...) end
    end
  end
end

function shim.start()
  require("love.timer")
  require("love.event")
  local random, input, clock = own("random", plan, shim), own("input"), nil
  local started, undrawn, drewAt = false, 0, nil
  shim.note("The game had made-up clocks and random seeds, and empty saves. Its sleeps and pixels were skipped.")

  local function endFrame()
    local checkpoint = plan.checkpoints[clock.frame]
    if checkpoint or clock.frame == 0 then search() end
    tell("frame %d", clock.frame)
    tellValues()
    if checkpoint then
      tell("checkpoint %d %d", checkpoint.number, random.draws)
      tellValues()
      if plan.survey then survey() end
      for _, event in ipairs(checkpoint) do input(event) end
    end
    if not clock.advance() then
      if clock.limited() then tell("limited") end
      if drewAt and clock.time() - drewAt > LONGEST_UNDRAWN then
        tell("doubt The game stopped drawing before the end, so it may have hung. If that is meant, give a shorter --duration.")
      end
      tell("end")
      exit(0)
    end
  end
  clock = own("clock", plan, shim, endFrame)

  local function endTurn()
    if not clock.waited() then endFrame() end
    random.drawing, undrawn = false, 0
  end

  -- The real keyboard, mouse and window are not heard.
  function love.event.pump()
    if not started then
      started = true
      search()
      tellValues() -- as loaded
    elseif undrawn > (drewAt and MOST_SKIPPED or 0) then
      endTurn() -- it has no window, or draws only after a step
    end
    undrawn = undrawn + 1
  end

  if not love.graphics then return end
  skipDrawing(random)
  function love.graphics.present()
    if not started then return end -- it is a loading screen
    drewAt = clock.time()
    endTurn()
  end

  -- A loop starts to draw by asking whether it can, or else by clearing the screen.
  local isActive, clear = love.graphics.isActive, love.graphics.clear
  function love.graphics.isActive()
    random.drawing = started
    return isActive()
  end
  function love.graphics.clear(...)
    if not love.graphics.getCanvas() then random.drawing = started end
    if not random.drawing then clear(...) end
  end
end

return shim
