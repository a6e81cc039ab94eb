-- Stands in for the conf.lua of a game's copy, and starts the shim. The plan says
-- which: verify.lua or attach.lua. Each returns start, foundProbe, note and failed.

local function own(name, ...) return assert(love.filesystem.load(".stepscope/" .. name .. ".lua"))(...) end

local plan = own("plan")
local shim = own(plan.mode, plan, own("paths"), own)

-- LÖVE's error screen would wait for ever, and pass for a running game.
local function onError(message)
  message = tostring(message)
  if message:find("Could not initialize SDL video") or message:find("Could not set window mode") then
    message = "LÖVE could not open a window (" .. message:gsub("^%S+: ", "") .. "). "
      .. "With no display, put xvfb-run -a before the command"
  elseif love.window and love._os == "Linux" and (os.getenv("DISPLAY") or "") .. (os.getenv("WAYLAND_DISPLAY") or "") == "" then
    -- SDL then draws off screen, where it has no cursors, for one.
    shim.note("There is no display. If the game failed for want of one, put xvfb-run -a before the command.")
  end
  shim.failed(message)
end

local function catchErrors() love.errorhandler = onError end
catchErrors()

-- A game's own probe is known by its file's name, wherever that is kept.
local realRequire = require
function _G.require(name)
  if not tostring(name):find("stepscope$") then return realRequire(name) end
  local module = realRequire(name)
  if type(module) == "table" and module.tune then shim.foundProbe(module) end
  return module
end

-- LÖVE requires main once its modules and the window are there.
function package.preload.main(...)
  shim.start()
  local result = assert(love.filesystem.load("main.lua"))(...)
  catchErrors() -- again, for the game may have set a handler of its own
  return result
end

local source = love.filesystem.read(".stepscope/game_conf.lua")
if source then assert(loadstring(source, "@conf.lua"))() end

local gameConf = love.conf
function love.conf(t)
  if gameConf then gameConf(t) end
  if plan.mode == "verify" then t.console = false end -- on Windows, a console would take the shim's lines
  if not love.isVersionCompatible(tostring(t.version)) then
    shim.note(("The game is for LÖVE %s, and ran on %s with no warning dialog."):format(t.version, love._version))
    t.version = love._version
  end
end
