-- The game of package verifytest. The test's main.lua gives it a variant's name.
return function(variant)
  local step = 1 / (tonumber(variant:match("^fixed%-(%d+)$")) or 60)
  local player, last, shown, camera = { x = 0, y = 0, vy = 0 }, { x = 0, y = 0 }, {}, { x = 0 }
  local accumulator, jump = 0, false

  local function simulate(dt)
    last.x, last.y = player.x, player.y
    if jump and player.y == 0 then player.vy = 400 end
    jump = false
    if variant ~= "gravity-each-frame" then player.vy = player.vy - 900 * dt end
    if love.keyboard.isDown("d", "right") then player.x = player.x + 220 * dt end
    player.y = player.y + player.vy * dt
    if player.y <= 0 then player.y, player.vy = 0, 0 end
  end

  function love.keypressed(key) jump = jump or key == "space" end

  function love.update(dt)
    local alpha = 1
    if variant == "clamped" then dt = math.min(dt, 1 / 60) end
    if variant == "gravity-each-frame" then player.vy = player.vy - 15 end
    if variant == "per-frame" or variant == "variable-step" then
      simulate(variant == "per-frame" and step or dt)
    else
      accumulator = accumulator + dt
      while accumulator >= step do
        simulate(step)
        accumulator = accumulator - step
      end
      alpha = accumulator / step
    end
    if variant == "press-cleared" then jump = false end
    shown.x, shown.y = last.x + (player.x - last.x) * alpha, last.y + (player.y - last.y) * alpha
    camera.x = camera.x + (shown.x - camera.x) * (variant == "constant-lerp" and 0.1 or 1 - math.exp(-6 * dt))
  end
end
