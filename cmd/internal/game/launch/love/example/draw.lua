-- How Hopper looks. Nothing here changes how it plays.

local g = love.graphics
local WIDTH, HEIGHT, GROUND = 800, 450, 370
local TRAIL_TIME = 1.2 -- seconds

local function rgb(hex, alpha)
  return { math.floor(hex / 65536) / 255, math.floor(hex / 256) % 256 / 255, hex % 256 / 255, alpha or 1 }
end
local INK, CREAM, CORAL, MINT = rgb(0x171a33), rgb(0xfff1d6), rgb(0xff6b6b), rgb(0x6fe3c1)

local font = g.newFont(13)
local sky = g.newMesh({
  { 0, 0, 0, 0, unpack(rgb(0x1d2150)) },
  { WIDTH, 0, 0, 0, unpack(rgb(0x1d2150)) },
  { WIDTH, GROUND, 0, 0, unpack(rgb(0xf59a7b)) },
  { 0, GROUND, 0, 0, unpack(rgb(0xf59a7b)) },
})
local ridges = {
  { color = rgb(0xa8668c), height = 120, parallax = 0.15 },
  { color = rgb(0x6d4a7e), height = 75, parallax = 0.35 },
  { color = rgb(0x3d3463), height = 35, parallax = 0.6 },
}
local trail, time = {}, 0

local draw = {}

-- Leaves a dot for each frame, so that the frame rate can be seen in a jump.
function draw.remember(place, dt)
  time = time + dt
  trail[#trail + 1] = { x = place.x, y = place.y, time = time }
  while time - trail[1].time > TRAIL_TIME do table.remove(trail, 1) end
end

local function drawRidge(ridge, scroll)
  local STRIP = 8
  local function top(x)
    local along = (x + scroll * ridge.parallax) / 90 + ridge.height
    return GROUND - ridge.height * (1 + 0.3 * math.sin(along) + 0.12 * math.sin(2.3 * along))
  end
  g.setColor(ridge.color)
  for x = 0, WIDTH, STRIP do g.polygon("fill", x, GROUND, x, top(x), x + STRIP, top(x + STRIP), x + STRIP, GROUND) end
end

function draw.world(camera)
  g.setColor(1, 1, 1)
  g.draw(sky)
  for i = 1, 40 do
    g.setColor(1, 1, 1, 0.15 + i % 4 * 0.15)
    g.circle("fill", i * i * 37 % WIDTH, i * 53 % 150, 1)
  end
  g.setColor(CREAM)
  g.circle("fill", 620, 215, 46)
  for _, ridge in ipairs(ridges) do drawRidge(ridge, camera.x) end

  g.setColor(INK)
  g.rectangle("fill", 0, GROUND, WIDTH, HEIGHT - GROUND)
  g.setColor(MINT)
  g.rectangle("fill", 0, GROUND, WIDTH, 3)
  for x = -camera.x % 50, WIDTH, 50 do g.rectangle("fill", x, GROUND, 2, 10) end
end

function draw.hopper(place, player, camera)
  local SIZE = 30
  g.push()
  g.translate(WIDTH / 2 - camera.x, GROUND)
  for _, dot in ipairs(trail) do
    g.setColor(CREAM[1], CREAM[2], CREAM[3], 1 - (time - dot.time) / TRAIL_TIME)
    g.circle("fill", dot.x, -dot.y - SIZE / 2, 1.6)
  end
  local stretch = 1 + math.min(math.abs(player.vy), 400) / 2000
  g.translate(place.x, -place.y)
  g.scale(player.facing / stretch, stretch)
  g.setColor(MINT)
  g.rectangle("fill", -SIZE / 2, -SIZE, SIZE, SIZE, 9)
  g.setColor(INK)
  g.ellipse("fill", 1, -19, 2.2, 3.5)
  g.ellipse("fill", 9, -19, 2.2, 3.5)
  g.pop()
end

function draw.switches(bugs, on)
  g.setFont(font)
  for i, bug in ipairs(bugs) do
    local x, y = 40 + (i - 1) % 3 * 260, GROUND + 22 + math.floor((i - 1) / 3) * 26
    g.setColor(on[bug.id] and CORAL or rgb(0x343a63))
    g.rectangle("fill", x, y, 20, 20, 5)
    g.setColor(CREAM)
    g.printf(i, x, y + 2, 20, "center")
    g.setColor(on[bug.id] and CORAL or rgb(0x9aa1c9))
    g.print(bug.label, x + 28, y + 2)
  end
  g.setColor(CREAM)
  g.print("Arrows run, space jumps, and 1 to 6 switch a bug on", 16, 12)
  g.printf(love.timer.getFPS() .. " fps", 0, 12, WIDTH - 16, "right")
end

return draw
