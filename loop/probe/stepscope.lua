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
-- Times are seconds. The calls are at the end of this file. They do nothing
-- unless the environment variable STEPSCOPE holds the scope's address, and wait
-- for the scope only under stepsim verify. A scope that goes away takes its load
-- and its pause with it, and is found again when it returns.

local address = os.getenv("STEPSCOPE") or ""
local port = tonumber(address:match("^127%.0%.0%.1:(%d+)$") or 0)
if port < 1 or port > 65535 then
  if address ~= "" then io.stderr:write('stepscope: STEPSCOPE is "', address, '"; want 127.0.0.1:PORT\n') end
  local function nothing() end
  local function first(value) return value end
  local function second(_, value) return value end
  return {
    tune = second, step = nothing, frame = nothing, mark = nothing,
    watch = nothing, delta = first, key = second, about = nothing,
  }
end
local verifying = (os.getenv("STEPSCOPE_VERIFY") or "") ~= ""

local socket = require "socket"
local now = love.timer and love.timer.getTime or socket.gettime

local EXCHANGE_EVERY, DIAL_EVERY = 0.02, 0.5
local LONGEST_SLEEP = 0.017 -- that one of 1 ms may take, on Windows's default timer
local QUIT_WAIT = 0.25 -- for a scope that takes none of the last lines
local MAX_LINE, MAX_TEXT, MAX_NAME, MAX_NAMES = 1024, 1000, 120, 100
local BATCH = 4096 -- unsent bytes that are sent without waiting for the time
local FULL = 65536 -- unsent bytes. Frames and marks stop here, and settings at twice this
local OFF = 1e9 -- a guard that is never reached

-- On the wire, 1 is written as unit, and 0 stands for zero. A setting that the game has also holds:
--   value, which is in force, and fallback, which replaces it when the scope goes away
--   passed and returned, from the last call of tune
--   owed, the number of "has" lines yet to be written
local settings = {
  { key = "step", unit = 1e9, least = 1e-4, most = 1 },
  { key = "max-frame", unit = 1e9, least = 0, most = 604800, zero = OFF },
  { key = "max-accum", unit = 1e9, least = 0, most = 604800, zero = OFF },
  { key = "max-steps", unit = 1, least = 0, most = OFF - 1, zero = OFF },
  { key = "speed", unit = 1, least = 0.01, most = 100, zero = 0, decimal = true },
}
for _, s in ipairs(settings) do settings[s.key], s.owed = s, 1 end
local LOAD = { unit = 1e9, least = 0, most = 60, zero = 0 }

local conn -- nil between connections. Injected load is kept in it, and so ends with it
local dialled, exchanged, steps, stepsBegan = 0, 0, 0, 0
local values, valueNamed = {}, {} -- each is { name, value }, with no value once it is written
local about = "about language lua\n" -- for every connection
local inFrame = false -- between a frame's first call and its frame

local function write(format, ...) conn.out = conn.out .. format:format(...) end

local function writeText(prefix, text, most)
  text, most = tostring(text), most or MAX_TEXT
  if #text > most then text = text:sub(1, most):gsub("[\192-\255][\128-\191]*$", "") end -- no half character
  write("%s %s\n", prefix, text:gsub("[%z\1-\31]", " "))
end

local function writeValues()
  for _, v in ipairs(values) do
    if v.value and conn and #conn.out < FULL then
      writeText(v.value == v.value and ("watch %.17g"):format(v.value) or "watch nan", v.name, MAX_NAME)
    end
    v.value = nil
  end
end

-- Values that came after the last frame's call, as it was drawn, are still that frame's.
local function beginFrame()
  if not inFrame and not verifying then writeValues() end
  inFrame = true
end

local function tell(s)
  while conn and s.value and s.owed > 0 and #conn.out < 2 * FULL do
    local off = s.zero == OFF and s.value > s.most
    write(s.decimal and "has %s %.9g\n" or "has %s %.0f\n", s.key, off and 0 or s.value * s.unit)
    s.owed = s.owed - 1
  end
end

local function change(s, value)
  if value ~= s.value then s.value, s.fallback, s.owed = value, value, math.max(s.owed, 1) end
  tell(s)
end

-- Returns nil for text that is no number, or is out of range.
local function parse(range, text)
  local number = text:find(range.decimal and "^[%d.]+$" or "^%d+$") and tonumber(text)
  if not number or number == 0 then return number and range.zero end
  local value = number / range.unit
  return value >= range.least and value <= range.most and value or nil
end

-- Returns the time of a delta line.
local function obey(line)
  local verb, key, text = line:match("^([^ ]*) ?([^ ]*) ?([^ ]*)")
  local s = settings[key]
  if verb == "delta" then
    return parse(LOAD, key)
  elseif verb == "key" then
    conn.down[key] = text == "1"
  elseif verb == "stall" then
    local time = parse(LOAD, key)
    conn.nextStall = time or conn.nextStall
    if time == 0 then conn.stall = 0 end
  elseif verb == "set" and (key == "step-cost" or key == "draw-cost") then
    conn[key] = parse(LOAD, text) or conn[key]
  elseif verb == "set" and s and s.value then
    s.value, s.owed = parse(s, text) or s.value, s.owed + 1
    if s.value ~= 0 then s.fallback = s.value end
  end
end

local function hangUp()
  if conn then conn.socket:close() end
  conn = nil
  for _, s in ipairs(settings) do s.value, s.owed = s.fallback, 1 end
end

-- Windows gives other errors than "timeout" while the connection is being made.
local function check(err)
  if err and err ~= "timeout" and (conn.made or err == "connection refused") then hangUp() end
end

local function send()
  if not conn or conn.out == "" then return end
  local all, err, some = conn.socket:send(conn.out)
  local sent = all or some
  if sent > 0 then conn.out, conn.made = conn.out:sub(sent + 1), true end
  check(err)
end

local function exchange()
  exchanged = now()
  if verifying then return send() end -- only delta reads, since later keys are for later frames
  local data, err, partial = conn.socket:receive(4 * MAX_LINE)
  for piece, ending in (data or partial):gmatch("([^\n]*)(\n?)") do
    conn.heard = (conn.heard .. piece):sub(1, MAX_LINE)
    if ending ~= "" then
      if #conn.heard < MAX_LINE then obey(conn.heard) end
      conn.heard = ""
    end
  end
  check(err)
  if steps == 0 then -- or else answers wait, since this frame runs on the old settings
    for _, s in ipairs(settings) do tell(s) end
  end
  send()
end

local function quit()
  local tcp = conn.socket
  writeValues()
  if conn.lost > 0 then write("lost %d\n", conn.lost) end
  write("bye\n")
  tcp:settimeout(conn.made and QUIT_WAIT or 0)
  tcp:send(conn.out)
  tcp:shutdown("send") -- which a program that the game started cannot keep open
end

-- Lines wait in conn.out while the connection is being made.
local function dial()
  hangUp()
  dialled = now()
  local tcp = socket.tcp()
  if not tcp then return end
  conn = { socket = tcp, out = "", heard = "", lost = 0, down = {}, read = {}, atExit = newproxy(true) }
  conn["step-cost"], conn["draw-cost"], conn.stall, conn.nextStall = 0, 0, 0, 0
  -- Finalizers run newest first, so when the game quits this one finds the socket still open.
  getmetatable(conn.atExit).__gc = function() return conn and conn.socket == tcp and quit() end
  writeText("stepscope-probe 1", love.filesystem.getIdentity())
  write("%s", about)
  for _, s in ipairs(settings) do tell(s) end
  tcp:settimeout(verifying and -1 or 0)
  local _, err = tcp:connect("127.0.0.1", port)
  tcp:setoption("tcp-nodelay", true)
  check(err)
end

-- Waits out a load, which the scope may change meanwhile.
local function spend(load)
  if not conn or conn[load] == 0 then return end
  local began = now()
  while conn and now() - began < conn[load] do
    if conn[load] - (now() - began) > LONGEST_SLEEP then socket.sleep(0.001) end -- the end is spun
    if now() - exchanged >= EXCHANGE_EVERY then exchange() end
  end
end

local scope = {}

-- Tells the scope that the game has a setting, and returns the value to use: the
-- scope's edit, until the game passes a new value. Call it every frame, before the
-- steps. The keys are "step", which is required, "max-frame", "max-accum",
-- "max-steps" and "speed". A guard that the scope switches off comes back as 1e9,
-- and a speed of 0 is a pause.
function scope.tune(key, value)
  beginFrame()
  local s = settings[key]
  if not s or type(value) ~= "number" then return value end
  if value ~= s.passed and value ~= s.returned then change(s, value) end
  s.passed, s.returned = value, s.value
  return s.value
end

-- Goes at the start of each step. It spends injected step cost.
function scope.step()
  beginFrame()
  steps = steps + 1
  if not conn then return end
  if now() - exchanged >= EXCHANGE_EVERY then exchange() end
  if steps == 1 then stepsBegan = now() end
  spend("step-cost")
end

-- Goes right after the steps, with dt before any clamp. It spends injected draw cost and stalls.
function scope.frame(dt, accumulator)
  local time = now()
  local cost = steps > 0 and time - stepsBegan or 0
  for _, s in ipairs(settings) do
    if s.owed == 0 then change(s, s.returned) end -- takes back an edit that no call of tune fetched
  end
  if conn and conn.lost == 0 and #conn.out < FULL then
    write("frame %.0f %d %.0f %.0f\n", dt * 1e9, steps, accumulator * 1e9, cost * 1e9)
  elseif conn and #conn.out < FULL then
    write("lost %d\n", conn.lost + 1) -- this frame too, since settings may be owed before the next
    conn.lost = 0
  elseif conn then
    conn.lost = conn.lost + 1
  end
  steps, inFrame = 0, false
  if not verifying then writeValues() end
  for _, s in ipairs(settings) do tell(s) end

  if not (conn and conn.made) and time - dialled >= DIAL_EVERY then dial() end
  local due = math.max(dt, cost, time - exchanged) >= EXCHANGE_EVERY
  if conn and (due or conn.lost == 0 and #conn.out >= BATCH) then exchange() end
  spend("draw-cost")
  if conn then conn.stall, conn.nextStall = conn.nextStall, 0 end
  spend("stall")
end

-- Puts a label on the timeline, such as a level's name.
function scope.mark(text)
  if conn and #conn.out < FULL then writeText("mark", text) end
end

-- Gives the scope a number of the game's, such as the player's height, to graph or
-- for stepsim verify to judge. The last call in a frame counts. There may be 100 names.
function scope.watch(name, value)
  name = tostring(name)
  if not valueNamed[name] then
    if #values == MAX_NAMES then return end
    values[#values + 1] = { name = name }
    valueNamed[name] = values[#values]
  end
  valueNamed[name].value = type(value) == "boolean" and (value and 1 or 0) or tonumber(value) or 0 / 0
end

-- Goes first in each frame: dt = scope.delta(dt). Under stepsim verify it waits for
-- the scope to make up the frame's time. Otherwise it returns dt.
function scope.delta(dt)
  beginFrame()
  if not verifying then return dt end
  if conn and #conn.out >= BATCH then send() end -- which leaves room for every value
  writeValues()
  if conn then write("ready\n") end
  send()
  while conn do
    local line = conn.socket:receive("*l")
    if not line then hangUp() end
    local time = line and #line < MAX_LINE and obey(line)
    if time then return time end
  end
  return dt
end

-- Goes where the game reads a key, after delta: scope.key("space", love.keyboard.isDown("space")).
-- Under stepsim verify the scope presses the keys. Otherwise it returns down.
function scope.key(name, down)
  if not (verifying and conn) then return down end
  name = tostring(name)
  if not conn.read[name] and #conn.out < FULL then writeText("reads", name, MAX_NAME) end
  conn.read[name] = true
  return conn.down[name] == true
end

-- For a shim around a game, once for each topic: sends an about line of the protocol.
function scope.about(topic, value)
  local line = ("about %s %s\n"):format(topic, value)
  about = about .. line
  if conn then write("%s", line) end
end

dial()
return scope
