// A hand-written loop with the probe's calls. It starts late, behind a loading screen.
let [step, limit] = [1 / 50, 0.25];
let [accumulator, last, ticks] = [0, 0, 0];

function frame(time) {
  const dt = (time - (last || time)) / 1000;
  last = time;
  step = window.stepscope?.tune("step", step) ?? step;
  limit = window.stepscope?.tune("max-accum", limit) ?? limit;
  accumulator = Math.min(accumulator + dt, limit);
  while (accumulator >= step) {
    window.stepscope?.step();
    if (++ticks === 1) window.stepscope?.mark("Level\n1");
    accumulator -= step;
  }
  window.stepscope?.watch("ticks", ticks);
  window.stepscope?.frame(dt, accumulator);
  requestAnimationFrame(frame);
}

requestAnimationFrame(() => requestAnimationFrame(() => requestAnimationFrame(frame)));
