// Correct loops and classic bugs, side by side in one module. Space jumps, and right runs.
const SPEED = 120;
const GRAVITY = 900;
const JUMP = 400;

const held = new Set();
let presses = 0;
addEventListener("keydown", ({ code }) => {
  held.add(code);
  if (code === "Space") presses++;
});
addEventListener("keyup", ({ code }) => held.delete(code));

function runner() {
  return { x: 0, y: 0, vy: 0, jumps: 0, jump: false };
}

function move(body, dt) {
  if (held.has("ArrowRight")) body.x += SPEED * dt;
  if (body.jump) [body.vy, body.jump, body.jumps] = [JUMP, false, body.jumps + 1];
  body.vy -= GRAVITY * dt;
  body.y += body.vy * dt;
  if (body.y <= 0) body.y = body.vy = 0;
}

// An accumulator, with the press latched until a step takes it.
function fixed(hz) {
  const body = { ...runner(), drawnX: 0, camera: 0 };
  let [accumulator, previousX] = [0, 0];
  body.frame = (dt, pressed) => {
    body.jump ||= pressed;
    for (accumulator += dt; accumulator >= 1 / hz; accumulator -= 1 / hz) {
      previousX = body.x;
      move(body, 1 / hz);
    }
    body.drawnX = previousX + (body.x - previousX) * accumulator * hz;
    body.camera += (body.drawnX - body.camera) * (1 - Math.exp(-5 * dt));
  };
  return body;
}

function broken(frame) {
  const body = runner();
  body.frame = (dt, pressed) => frame(body, dt, pressed);
  return body;
}

let unlatched = 0;
const games = {
  hz50: fixed(50),
  hz60: fixed(60),
  hz64: fixed(64),
  hz120: fixed(120),
  perFrame: broken((body) => move(body, 1 / 60)),
  frameGravity: broken((body, dt, pressed) => {
    body.vy = pressed ? JUMP : body.vy - GRAVITY / 60;
    body.y = Math.max(0, body.y + body.vy * dt);
  }),
  variable: broken((body, dt, pressed) => {
    body.jump = pressed;
    move(body, dt);
  }),
  cleared: broken((body, dt, pressed) => {
    for (unlatched += dt; unlatched >= 1 / 60; unlatched -= 1 / 60) if (pressed) body.jumps++;
  }),
  lerp: broken((body) => (body.x += (games.hz60.x - body.x) * 0.1)),
  clamped: broken((body, dt) => move(body, Math.min(dt, 1 / 60))),
};

let last = 0;
requestAnimationFrame(function frame(time) {
  const dt = (time - (last || time)) / 1000;
  last = time;
  for (const game of Object.values(games)) game.frame(dt, presses > 0);
  presses = 0;
  requestAnimationFrame(frame);
});
