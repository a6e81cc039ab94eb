-- Replaces the keyboard and the mouse, and returns a function that gives one of the plan's events.

local keys, mouse = {}, { x = 0, y = 0, buttons = {} }

-- LÖVE's functions take several keys, or a table of them.
local function anyOf(down)
  return function(...)
    for _, key in ipairs(type((...)) == "table" and (...) or { ... }) do
      if down[key] then return true end
    end
    return false
  end
end

if love.keyboard then love.keyboard.isDown, love.keyboard.isScancodeDown = anyOf(keys), anyOf(keys) end
if love.mouse then
  love.mouse.isDown = anyOf(mouse.buttons)
  function love.mouse.getPosition() return mouse.x, mouse.y end
  function love.mouse.getX() return mouse.x end
  function love.mouse.getY() return mouse.y end
  function love.mouse.setPosition(x, y) mouse.x, mouse.y = x, y end
end
if love.window then
  function love.window.hasFocus() return true end
  love.window.hasMouseFocus = love.window.hasFocus
end

local push = love.event.push

local function click(event)
  push("mousemoved", event.x, event.y, event.x - mouse.x, event.y - mouse.y, false)
  mouse.x, mouse.y, mouse.buttons[1] = event.x, event.y, event.down
  push(event.down and "mousepressed" or "mousereleased", event.x, event.y, 1, false, 1)
end

return function(event)
  local key = event.key
  if key == "" then return click(event) end
  keys[key] = event.down
  push(event.down and "keypressed" or "keyreleased", key, key, false)
  local typed = key == "space" and " " or key
  if event.down and #typed == 1 then push("textinput", typed) end
end
