-- Stepscope's probe for LÖVE 11. It shows a game's own loop in the scope, which
-- can then tune its guards and put it under load:  stepscope -- love .
--
--   local scope = require "stepscope"
--
--   function love.update(dt)
--     STEP = scope.tune("step", STEP)
--     LIMIT = scope.tune("max-accum", LIMIT)
--     accumulator = math.min(accumulator + dt, LIMIT)
--     while accumulator >= STEP do
--       scope.step()
--       simulate(STEP)
--       accumulator = accumulator - STEP
--     end
--     scope.frame(dt, accumulator)
--   end
--
-- Times are seconds.
--
-- tune(key, value) tells the scope that the game has a setting, and returns the
--   value to use: the scope's edit, until the game passes a new value. Call it
--   every frame, before the steps. The keys are "step", which is required,
--   "max-frame", "max-accum", "max-steps" and "speed". A guard that the scope
--   switches off comes back as 1e9, and a speed of 0 is a pause.
-- step() goes at the start of each step. It spends injected step cost.
-- frame(dt, accumulator) goes right after the steps, with dt before any clamp.
--   It spends injected draw cost and stalls.
-- mark(text) puts a label on the timeline, such as a level's name.
--
-- The calls do nothing unless the environment variable STEPSCOPE holds the
-- scope's address, and they never wait for the scope. A scope that goes away
-- takes its load and its pause with it, and is found again when it returns.

local address = os.getenv("STEPSCOPE") or ""
local port = tonumber(address:match("^127%.0%.0%.1:(%d+)$") or 0)
if port < 1 or port > 65535 then
  if address ~= "" then
    io.stderr:write('stepscope: STEPSCOPE is "', address, '"; want 127.0.0.1:PORT\n')
  end
  local function nothing() end
  return { tune = function(_, value) return value end, step = nothing, frame = nothing, mark = nothing }
end

local socket = require "socket"
local now = love and love.timer and love.timer.getTime or socket.gettime

local EXCHANGE_EVERY, DIAL_EVERY = 0.02, 0.5
local LONG_FRAME = 0.05 -- is sent at once, since a crash may follow
local MAX_LINE, MAX_TEXT, MAX_EDITS = 1024, 1000, 256
local OFF, WEEK = 1e9, 604800

-- As bytes pile up for a scope that is not reading, the probe first drops frames
-- and marks, then stops taking commands, which need answers, and at last hangs
-- up, since it may not leave out a change of setting.
local FRAME_LIMIT, ANSWER_LIMIT, HARD_LIMIT = 65536, 2 * 65536, 3 * 65536

-- On the wire, 1 is written as unit, and a guard's 0 is off. Once the game has
-- a setting, it also holds its value and what tune was passed and returned.
local settings = {
  { key = "step", unit = 1e9, least = 1e-4, most = 1 },
  { key = "max-frame", unit = 1e9, least = 0, most = WEEK, guard = true },
  { key = "max-accum", unit = 1e9, least = 0, most = WEEK, guard = true },
  { key = "max-steps", unit = 1, least = 0, most = OFF, guard = true },
  { key = "speed", unit = 1, least = 0.01, most = 100 },
}
for _, setting in ipairs(settings) do settings[setting.key] = setting end
local speed = settings.speed
local LOAD = { unit = 1e9, least = 0, most = 60 }

local conn -- the connection, or nil
local dialled, exchanged = -math.huge, -math.huge
local edits = {} -- heard, and waiting for the frame's end
local resumeSpeed -- the speed before the scope's pause
local load = { step = 0, draw = 0, stall = 0, nextStall = 0 }
local steps, stepsBegan = 0, 0

local function whole(value, unit)
  return math.abs(value) < OFF and math.floor(value * unit + 0.5) or 0 -- NaN fails the test
end

-- Only whole numbers are formatted and parsed, since a locale may change the decimal point.
local function toWire(setting, value)
  if setting ~= speed then return ("%.0f"):format(whole(value, setting.unit)) end
  local digits = ("%010.0f"):format(whole(math.abs(value), 1e9))
  return (value < 0 and "-" or "") .. digits:sub(1, -10) .. ("." .. digits:sub(-9)):gsub("%.?0*$", "")
end

-- Returns nil for a value that is no number, or is out of range.
local function fromWire(range, text)
  local units, fraction = text:match(range == speed and "^(%d*)%.?(%d*)$" or "^(%d+)(%d*)$")
  local value = units and tonumber(units .. fraction:sub(1, 15))
  if not value then return nil end
  value = value / range.unit / 10 ^ math.min(#fraction, 15)
  if value == 0 and range.guard then return OFF end
  return (value >= range.least and value <= range.most or value == 0 and range == speed) and value or nil
end

local MULTIBYTE = {
  "^[\194-\223].$", "^\224[\160-\191].$", "^[\225-\236\238\239]..$", "^\237[\128-\159].$",
  "^\240[\144-\191]..$", "^[\241-\243]...$", "^\244[\128-\143]..$",
}

-- Returns text as part of one short line of valid UTF-8.
local function clean(text)
  return (tostring(text):sub(1, MAX_TEXT):gsub("[%z\1-\31\127]", " "):gsub("[\128-\255][\128-\191]*", function(char)
    for _, pattern in ipairs(MULTIBYTE) do
      if char:find(pattern) then return char end
    end
    return "?"
  end))
end

-- Ends what must not outlive the scope: its load and its pause.
local function hangUp()
  conn.socket:close()
  conn, edits = nil, { resumeSpeed and { setting = speed, value = resumeSpeed } }
  for kind in pairs(load) do load[kind] = 0 end
end

local function append(text)
  conn.out[#conn.out + 1], conn.waiting = text, conn.waiting + #text
end

local function reportLost()
  if conn.lost > 0 then append(("lost %.0f\n"):format(conn.lost)) end
  conn.lost = 0
end

local function queue(line)
  if conn.waiting > HARD_LIMIT then return hangUp() end
  reportLost()
  append(line)
end

local function has(setting)
  if conn then queue("has " .. setting.key .. " " .. toWire(setting, setting.value) .. "\n") end
end

-- Takes a value from the game.
local function change(setting, value)
  local news = not setting.value or toWire(setting, value) ~= toWire(setting, setting.value)
  setting.value = value
  if news then
    if setting == speed then resumeSpeed = nil end
    has(setting)
  end
end

-- Answers every edit, even a refused one.
local function applyEdits()
  local heard = edits
  edits = {}
  for _, edit in ipairs(heard) do
    local setting, value = edit.setting, edit.value or edit.setting.value
    if setting == speed and value ~= speed.value then resumeSpeed = value == 0 and speed.value or nil end
    setting.value = value
    has(setting)
  end
end

-- A change of load acts at once. An edit waits for the steps to end, since this
-- frame must be reported under the settings it ran on.
local function obey(line)
  local verb, name, text = line:match("^([^ ]*) ?([^ ]*) ?([^ ]*)")
  if verb == "stall" then
    local time = fromWire(LOAD, name)
    load.nextStall = time or load.nextStall
    if time == 0 then load.stall = 0 end
  elseif verb == "set" and (name == "step-cost" or name == "draw-cost") then
    local kind = name:sub(1, 4)
    load[kind] = fromWire(LOAD, text) or load[kind]
  elseif verb == "set" and settings[name] and settings[name].value then
    edits[#edits + 1] = { setting = settings[name], value = fromWire(settings[name], text) }
  end
end

-- Until the connection is made, some systems give other errors than "timeout".
local function failed(err)
  return err and err ~= "timeout" and (conn.made or err == "connection refused")
end

local function receive()
  for _ = 1, 16 do
    if #edits >= MAX_EDITS or conn.waiting > ANSWER_LIMIT then return end
    local data, err, partial = conn.socket:receive(MAX_LINE)
    for piece, ending in (data or partial):gmatch("([^\n]*)(\n?)") do
      conn.heard = (conn.heard .. piece):sub(1, MAX_LINE)
      if ending ~= "" then
        if #conn.heard < MAX_LINE then obey(conn.heard) end
        conn.heard = ""
      end
    end
    if failed(err) then hangUp() end
    if err then return end
  end
end

local function send()
  if conn.waiting < FRAME_LIMIT then reportLost() end
  if conn.waiting == 0 then return end
  local data = #conn.out == 1 and conn.out[1] or table.concat(conn.out)
  local sent, err, partial = conn.socket:send(data)
  sent = sent or partial
  conn.out, conn.waiting = { sent > 0 and data:sub(sent + 1) or data }, #data - sent
  conn.made = conn.made or sent > 0
  if failed(err) or not conn.made and now() - dialled > DIAL_EVERY then hangUp() end
end

local function exchange()
  exchanged = now()
  if conn then receive() end
  if steps == 0 and edits[1] then applyEdits() end
  if conn then send() end
end

-- Lines wait in the buffer while the connection is being made.
local function dial()
  dialled = now()
  local tcp = socket.tcp()
  if not tcp then return end
  tcp:settimeout(0)
  local _, err = tcp:connect("127.0.0.1", port)
  if err and err ~= "timeout" then return tcp:close() end
  tcp:setoption("tcp-nodelay", true)
  conn = { socket = tcp, out = {}, waiting = 0, lost = 0, heard = "", made = false }

  -- Sends the last lines when the game quits. Finalizers run newest first, so the socket is still open.
  local own = conn
  own.atExit = newproxy(true)
  getmetatable(own.atExit).__gc = function()
    if conn == own then
      reportLost()
      send()
    end
  end

  local name = love and love.filesystem and love.filesystem.getIdentity() or ""
  queue("stepscope-probe 1 " .. clean(name ~= "" and name or "game") .. "\n")
  for _, setting in ipairs(settings) do
    if setting.value then has(setting) end
  end
end

-- Waits for a load, which the scope may change meanwhile.
local function spend(kind)
  if load[kind] == 0 then return end
  local began = now()
  while now() - began < load[kind] do
    if now() - exchanged >= EXCHANGE_EVERY then exchange() end
    if load[kind] - (now() - began) > 0.0025 then socket.sleep(0.001) end -- a sleep overshoots, so spin at the end
  end
end

local scope = {}

function scope.tune(key, value)
  local setting = settings[key]
  if not setting or type(value) ~= "number" then return value end
  if value ~= setting.passed and value ~= setting.returned then change(setting, value) end
  setting.passed, setting.returned = value, setting.value
  return setting.value
end

function scope.step()
  steps = steps + 1
  if not conn then return end
  local time = now()
  if steps == 1 then stepsBegan = time end
  if time - exchanged >= EXCHANGE_EVERY then exchange() end
  spend("step")
end

function scope.frame(dt, accumulator)
  local time = now()
  for _, setting in ipairs(settings) do
    -- A game that did not call tune in this frame ran on the old value.
    if setting.value ~= setting.returned then change(setting, setting.returned) end
  end
  if conn and conn.waiting >= FRAME_LIMIT then send() end
  if conn and conn.waiting >= FRAME_LIMIT then
    conn.lost = conn.lost + 1
  elseif conn then
    local cost = steps > 0 and time - stepsBegan or 0
    queue(("frame %.0f %.0f %.0f %.0f\n"):format(whole(dt, 1e9), steps, whole(accumulator, 1e9), whole(cost, 1e9)))
  end
  local long = dt >= LONG_FRAME or steps > 0 and time - stepsBegan >= EXCHANGE_EVERY
  steps = 0

  if edits[1] then applyEdits() end
  if not conn and time - dialled >= DIAL_EVERY then dial() end
  if long or time - exchanged >= EXCHANGE_EVERY then exchange() end
  spend("draw")
  load.stall, load.nextStall = load.nextStall, 0
  spend("stall")
end

function scope.mark(text)
  if conn and conn.waiting < FRAME_LIMIT then queue("mark " .. clean(text) .. "\n") end
end

dial()
return scope
