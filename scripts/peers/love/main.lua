-- The swarm's picture in LÖVE: tinted discs in one SpriteBatch, drawn between
-- their previous and current positions. They bounce off the walls but not off
-- each other. Prints each frame's milliseconds.
-- Usage: love . BODIES HZ SECONDS

local width, height = 1280, 720
local bodies, diameter, batch
local x, y, previousX, previousY, velocityX, velocityY, tint = {}, {}, {}, {}, {}, {}, {}

-- A smooth-edged disc at its size on screen, so that no pixel is wasted.
local function discImage(size)
    local pixels = love.image.newImageData(size, size)
    pixels:mapPixel(function(px, py)
        local distance = math.sqrt((px + 0.5 - size / 2) ^ 2 + (py + 0.5 - size / 2) ^ 2)
        return 1, 1, 1, math.max(0, math.min(1, diameter / 2 + 0.5 - distance))
    end)
    return love.graphics.newImage(pixels)
end

-- Bodies are laid out row by row, which is the order that draws fastest.
local function scatter()
    local columns = math.ceil(math.sqrt(bodies * width / height))
    local rows = math.ceil(bodies / columns)
    for i = 1, bodies do
        x[i] = ((i - 1) % columns + love.math.random()) * width / columns
        y[i] = (math.floor((i - 1) / columns) + love.math.random()) * height / rows
        local angle = love.math.random() * 2 * math.pi
        velocityX[i], velocityY[i] = 5 * diameter * math.cos(angle), 5 * diameter * math.sin(angle)
        previousX[i], previousY[i], tint[i] = x[i], y[i], x[i] / width
    end
end

local function move(position, previous, velocity, limit, dt)
    for i = 1, bodies do
        previous[i] = position[i]
        local p = position[i] + velocity[i] * dt
        if p < 0 or p > limit then
            p, velocity[i] = p < 0 and -p or 2 * limit - p, -velocity[i]
        end
        position[i] = p
    end
end

local function draw(alpha)
    local half = batch:getTexture():getWidth() / 2
    batch:clear()
    for i = 1, bodies do
        batch:setColor(0.3 + 0.3 * tint[i], 0.8 - 0.4 * tint[i], 0.85)
        batch:add(previousX[i] + (x[i] - previousX[i]) * alpha - half, previousY[i] + (y[i] - previousY[i]) * alpha - half)
    end
    love.graphics.clear(0.04, 0.06, 0.09)
    love.graphics.draw(batch)
    love.graphics.present()
end

-- This replaces the standard loop, which sleeps for a millisecond a frame.
function love.run()
    local args = love.arg.parseGameArguments(arg)
    local step, seconds = 1 / tonumber(args[2]), tonumber(args[3])
    bodies = tonumber(args[1])
    diameter = math.sqrt(0.25 * width * height / bodies * 4 / math.pi)
    batch = love.graphics.newSpriteBatch(discImage(math.ceil(diameter + 1)), bodies, "stream")
    scatter()

    local last, accumulator = love.timer.getTime(), 0
    local finish = last + seconds
    return function()
        love.event.pump()
        while accumulator >= step do
            move(x, previousX, velocityX, width, step)
            move(y, previousY, velocityY, height, step)
            accumulator = accumulator - step
        end
        draw(accumulator / step)

        local now = love.timer.getTime()
        print(("%.4f"):format(1000 * (now - last)))
        accumulator, last = accumulator + math.min(now - last, 0.25), now
        return now >= finish and 0 or nil
    end
end

-- The standard handler would wait in a window that nobody can see.
function love.errorhandler(message)
    io.stderr:write(message, "\n")
    return function() return 1 end
end
