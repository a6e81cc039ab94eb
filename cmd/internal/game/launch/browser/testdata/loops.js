// Each of verifytest's cases, side by side in one module: games.fixed_50.player and so on.
const SPEED = 220;
const GRAVITY = 900;
const JUMP = 400;

let running = false;
let pressed = false;
addEventListener("keydown", ({ code }) => {
  running ||= code === "ArrowRight";
  pressed ||= code === "Space";
});
addEventListener("keyup", ({ code }) => (running &&= code !== "ArrowRight"));

function move(player, dt, fall = GRAVITY * dt) {
  if (running) player.x += SPEED * dt;
  if (player.jump && player.y === 0) player.vy = JUMP;
  player.jump = false;
  player.vy -= fall;
  player.y += player.vy * dt;
  if (player.y <= 0) player.y = player.vy = 0;
}

function takeSteps(game, dt, hz = 60) {
  for (game.accumulator += dt; game.accumulator >= 1 / hz; game.accumulator -= 1 / hz) {
    game.previous = { ...game.player };
    move(game.player, 1 / hz);
  }
  for (const axis of ["x", "y"]) game.shown[axis] = game.previous[axis] + (game.player[axis] - game.previous[axis]) * game.accumulator * hz;
}

function follow(game, dt, share) {
  takeSteps(game, dt);
  game.camera += (game.player.x - game.camera) * share;
}

const updates = {
  fixed_50: (game, dt) => takeSteps(game, dt, 50),
  fixed_60: takeSteps,
  fixed_64: (game, dt) => takeSteps(game, dt, 64),
  fixed_120: (game, dt) => takeSteps(game, dt, 120),
  interpolated: takeSteps,
  smoothed_camera: (game, dt) => follow(game, dt, 1 - Math.exp(-6 * dt)),
  per_frame: ({ player }) => move(player, 1 / 60),
  gravity_each_frame: ({ player }, dt) => move(player, dt, GRAVITY / 60),
  variable_step: ({ player }, dt) => move(player, dt),
  press_cleared(game, dt) {
    takeSteps(game, dt);
    game.player.jump = false;
  },
  constant_lerp: (game, dt) => follow(game, dt, 0.1),
  clamped: (game, dt) => takeSteps(game, Math.min(dt, 1 / 60)),
};

const games = {};
for (const name of Object.keys(updates)) {
  games[name] = { player: { x: 0, y: 0, vy: 0 }, previous: { x: 0, y: 0 }, shown: { x: 0, y: 0 }, camera: 0, accumulator: 0 };
}

let last = 0;
requestAnimationFrame(function frame(time) {
  const dt = (time - (last || time)) / 1000;
  last = time;
  for (const [name, game] of Object.entries(games)) {
    game.player.jump ||= pressed;
    updates[name](game, dt);
  }
  pressed = false;
  requestAnimationFrame(frame);
});
