-- Replaces every clock that a game can read with the plan's, which stands still within a
-- frame unless the game spins on it. passFrame ends a frame that goes by in such a wait.

local plan, shim, passFrame = ...

local SPIN_READS = 1e6 -- of the time, in one frame. More are a frame limiter that waits for it to pass
local SPIN_STEP, LONGEST_SPIN = 1e3, 1e9 -- nanoseconds: for each further read, and before it counts as a hang
local LEAST_WAIT = 0.002 -- LÖVE's own loop sleeps for 1 ms in every frame
local EPOCH = 1700000000 + plan.seed % 1e8 -- many games seed their random numbers with the date

local ends = {} -- nanoseconds, from frame 0
do
  local frame = 0
  for time in plan.frames:gmatch("%d+") do ends[frame], frame = tonumber(time), frame + 1 end
end

local clock = { frame = 0 }
local reads, slept, waitingFrames = 0, 0, 0
local current, stepped, delta = 0, 0, 0
local spunPast = false

function clock.time() return current / 1e9 end

local function spin()
  if (reads - SPIN_READS) * SPIN_STEP > LONGEST_SPIN then
    shim.failed("it waits in a loop for over a second, and may never leave it. "
      .. "If that is meant, skip the wait when the environment variable STEPSCOPE_VERIFY is set")
  end
  current = current + SPIN_STEP
  if current < (ends[clock.frame + 1] or math.huge) then return end
  local soFar = reads
  reads = 0 -- a watched path may read the clock too
  passFrame()
  reads, spunPast = soFar, true
end

local function now()
  reads = reads + 1
  if reads > SPIN_READS then spin() end
  return clock.time()
end

-- Reports whether the game has waited out a frame since the last call, and so needs no further time.
function clock.waited()
  local waited = spunPast
  reads, spunPast = 0, false
  return waited
end

-- Returns false if there is no next frame.
function clock.advance()
  local length = (ends[clock.frame] - (ends[clock.frame - 1] or 0)) / 1e9
  if slept > math.max(LEAST_WAIT, 0.9 * length) then waitingFrames = waitingFrames + 1 end
  if not ends[clock.frame + 1] then return false end
  clock.frame, slept = clock.frame + 1, 0
  current = math.max(current, ends[clock.frame])
  return true
end

-- Reports whether the game's own sleeps would have kept it below this rate.
function clock.limited() return waitingFrames > clock.frame / 2 end

local rate = plan.rate > 0 and plan.rate or 60
local timer = love.timer
timer.getTime, os.clock = now, now
function timer.step()
  stepped, delta = current, (current - stepped) / 1e9
  return delta
end
function timer.sleep(seconds) slept = math.max(slept, seconds) end
function timer.getDelta() return delta end
function timer.getFPS() return rate end
function timer.getAverageDelta() return 1 / rate end

local time, date = os.time, os.date
function os.time(fields) return fields and time(fields) or EPOCH + math.floor(now()) end
function os.date(format, when) return date(format, when or os.time()) end

if love.window then
  local getMode = love.window.getMode
  function love.window.getMode()
    local width, height, flags = getMode()
    flags.refreshrate = rate
    shim.note("The game asked for the window's mode, and was given each run's rate as the display's.")
    return width, height, flags
  end
end

return clock
