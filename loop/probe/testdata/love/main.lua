-- Makes the calls that standard input names. See puppet_test.go.
package.path = love.filesystem.getSource() .. "/../../?.lua;" .. package.path
local scope = require "stepscope"

local function play(frames, rest)
  local spent = 0
  for i = 1, frames do
    local began = love.timer.getTime()
    scope.tune("step", 0.016)
    scope.tune("max-frame", 0.25)
    scope.tune("max-accum", 0.25)
    scope.tune("max-steps", 8)
    scope.tune("speed", 1)
    scope.step()
    scope.frame(0.016, i / 1e9)
    spent = spent + love.timer.getTime() - began
    if rest > 0 then love.timer.sleep(rest) end
  end
  return spent
end

function love.run()
  io.stdout:setvbuf("line")
  for line in io.lines() do
    local verb, a, b = line:match("^(%S*) ?(%S*) ?(%S*)")
    local result = 0
    if verb == "tune" then result = scope.tune(a, tonumber(b)) end
    if verb == "step" then scope.step() end
    if verb == "frame" then scope.frame(tonumber(a), tonumber(b)) end
    if verb == "mark" then scope.mark((line:sub(6):gsub("|", "\n"))) end
    if verb == "watch" then scope.watch((line:sub(#a + 8):gsub("|", "\n")), tonumber(a)) end
    if verb == "delta" then result = scope.delta(tonumber(a)) end
    if verb == "key" then result = scope.key(a, b ~= "0") and 1 or 0 end
    if verb == "fork" then result = tonumber(io.popen("sleep " .. a .. " >&- 2>&- <&- & echo $!"):read()) end
    if verb == "play" then result = play(tonumber(a), tonumber(b)) end
    print(("%.17g"):format(result))
  end
  return function() return 0 end
end
