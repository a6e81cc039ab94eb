-- The game runs with no window when given --headless, or on Linux with no display.
local function headless()
  for _, argument in ipairs(arg) do
    if argument == "--headless" then return true end
  end
  return jit.os == "Linux" and (os.getenv("DISPLAY") or "") .. (os.getenv("WAYLAND_DISPLAY") or "") == ""
end

function love.conf(t)
  t.identity, t.version = "bricks", "11.0"
  t.window.title, t.window.width, t.window.height = "Bricks", 640, 480
  t.modules.audio, t.modules.sound, t.modules.joystick = false, false, false
  if headless() then
    t.modules.window, t.modules.graphics, t.modules.keyboard, t.modules.mouse = false, false, false, false
  end
end
