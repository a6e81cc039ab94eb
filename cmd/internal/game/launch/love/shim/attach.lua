-- Attaches a game as it runs. Its accumulator is a local that nothing here can
-- tell from any other, so only frames, the cost of updating and values are seen.
-- A game with a probe of its own speaks for itself, and is only given the values.

local plan, paths, own = ...
local watched, search = paths.watch(plan.watch)

local SEARCH_EVERY, WARN_AFTER = 1, 3 -- seconds

local shim = {}
local probe, gameHasProbe
local now = os.clock -- until love.timer is there
local began, searched

function shim.note(text) io.stderr:write("stepscope: ", text, "\n") end

function shim.failed(message) io.stderr:write(debug.traceback("Error: " .. message, 3), "\n") end

local function watchValues()
  began = began or now()
  if not searched or now() - searched >= SEARCH_EVERY then
    search()
    searched = now()
  end
  for _, w in ipairs(watched) do
    local value = w.read()
    if value then probe.watch(w.name, value) end
    w.known = w.known or value
    if not w.known and now() - began > WARN_AFTER then
      w.known = true
      shim.note("--watch " .. w.name:gsub("%c", "?") .. " names no number so far; stepsim verify lists those that there are")
    end
  end
end

function shim.foundProbe(module)
  if probe then return end
  probe, gameHasProbe = module, true
  local frame = probe.frame
  if #watched > 0 and not probe.watch then
    shim.note("the game's stepscope.lua is too old for --watch; stepsim probe love prints a new one")
  elseif #watched > 0 then
    function probe.frame(...)
      watchValues()
      return frame(...)
    end
  end
end

local function before(module, name, action)
  local real = module and module[name]
  if not real then return end
  module[name] = function(...)
    action()
    return real(...)
  end
end

-- An update runs from the pumping of events until the game turns to drawing or to sleep.
function shim.start()
  now = require("love.timer").getTime
  local dt, last -- dt is nil outside an update

  local function endUpdate()
    if not dt then return end
    watchValues()
    probe.frame(dt, 0)
    dt = nil
  end
  before(love.graphics, "isActive", endUpdate)
  before(love.graphics, "present", endUpdate)
  before(love.timer, "sleep", endUpdate)

  local pump = require("love.event").pump
  function love.event.pump()
    pump()
    if gameHasProbe or dt then return end
    if not probe then
      probe = own("probe")
      probe.about("steps-unseen", 1)
    end
    local time = now()
    dt, last = last and time - last, time -- the first frame has no length to tell
    if dt then probe.step() end
  end
end

return shim
