-- The game itself, which knows nothing of time but the dt that it is given.
local bricks = {}

local WIDTH, HEIGHT = 640, 480
local COLUMNS, ROWS, BRICK_WIDTH, BRICK_HEIGHT, WALL_TOP = 10, 4, 64, 20, 60
local PADDLE_Y, PADDLE_REACH, PADDLE_SPEED, RADIUS = 450, 45, 520, 6

local function clamp(x, least, most) return math.max(least, math.min(x, most)) end

local function serve(game)
  local x, y = game.paddle.x, PADDLE_Y - RADIUS
  game.ball = { x = x, y = y, previousX = x, previousY = y, vx = 130, vy = -260 - 20 * game.level }
end

function bricks.new(level)
  local game = { level = level, left = COLUMNS * ROWS, missed = 0, broken = {} }
  game.paddle = { x = WIDTH / 2, previousX = WIDTH / 2 }
  serve(game)
  return game
end

-- steer runs from -1 to 1. Without it the paddle follows the ball by itself.
function bricks.simulate(game, dt, steer)
  local ball, paddle = game.ball, game.paddle
  ball.previousX, ball.previousY, paddle.previousX = ball.x, ball.y, paddle.x
  steer = steer or clamp((ball.x + 25 * math.sin(game.left) - paddle.x) / (PADDLE_SPEED * dt), -1, 1)
  paddle.x = clamp(paddle.x + steer * PADDLE_SPEED * dt, PADDLE_REACH, WIDTH - PADDLE_REACH)

  ball.x, ball.y = ball.x + ball.vx * dt, ball.y + ball.vy * dt
  if ball.x < RADIUS or ball.x > WIDTH - RADIUS then
    ball.x, ball.vx = clamp(ball.x, RADIUS, WIDTH - RADIUS), -ball.vx
  end
  if ball.y < RADIUS then ball.y, ball.vy = RADIUS, -ball.vy end

  local row = math.floor((ball.y - WALL_TOP) / BRICK_HEIGHT)
  local brick = row * COLUMNS + math.floor(ball.x / BRICK_WIDTH)
  local line, offset = PADDLE_Y - RADIUS, ball.x - paddle.x
  if row >= 0 and row < ROWS and not game.broken[brick] then
    game.broken[brick], game.left, ball.vy = true, game.left - 1, -ball.vy
  elseif ball.previousY <= line and ball.y > line and math.abs(offset) < PADDLE_REACH + RADIUS then
    ball.y, ball.vx, ball.vy = line, 7 * offset, -ball.vy
  elseif ball.y > HEIGHT + RADIUS then
    game.missed = game.missed + 1
    serve(game)
  end
end

function bricks.score(game)
  return ("Level %d, %d bricks left, %d balls missed"):format(game.level, game.left, game.missed)
end

-- alpha is how far to draw from the previous state to the current one.
function bricks.draw(game, alpha)
  local function mix(previous, current) return previous + (current - previous) * alpha end
  local graphics, ball, paddle = love.graphics, game.ball, game.paddle
  graphics.clear(0.04, 0.06, 0.09)
  for brick = 0, COLUMNS * ROWS - 1 do
    local column, row = brick % COLUMNS, math.floor(brick / COLUMNS)
    if not game.broken[brick] then
      local x, y = column * BRICK_WIDTH, WALL_TOP + row * BRICK_HEIGHT
      graphics.setColor(0.9 - 0.2 * row, 0.45 + 0.1 * row, 0.35 + 0.15 * row)
      graphics.rectangle("fill", x + 2, y + 2, BRICK_WIDTH - 4, BRICK_HEIGHT - 4)
    end
  end
  graphics.setColor(0.9, 0.92, 0.95)
  graphics.rectangle("fill", mix(paddle.previousX, paddle.x) - PADDLE_REACH, PADDLE_Y, 2 * PADDLE_REACH, 10)
  graphics.circle("fill", mix(ball.previousX, ball.x), mix(ball.previousY, ball.y), RADIUS)
  graphics.print(bricks.score(game), 10, 10)
  graphics.printf("Left and Right take the paddle", 0, 10, WIDTH - 10, "right")
end

return bricks
