// A classic script. Each value counts frames, in another place that a game keeps its state.
let declared = 0;
window.global = { frames: [0] };

(() => {
  let replaced = { y: 0 };
  requestAnimationFrame(function frame() {
    // eslint-disable-next-line no-debugger -- one that was left in must not stop the run
    debugger;
    replaced = { y: replaced.y + 1 };
    window.global.frames[0]++;
    window.stepscope?.watch("told by the page", ++declared);
    requestAnimationFrame(frame);
  });
})();

new (class {
  arrow = 0;
  loop() {
    this.arrow++;
    requestAnimationFrame(() => this.loop());
  }
})().loop();

new (class {
  bound = 0;
  loop() {
    this.bound++;
    requestAnimationFrame(this.loop.bind(this));
  }
})().loop();

// The game's callback is two calls away from the browser's, and the engine has a hero of its own.
function animate(draw) {
  requestAnimationFrame(function tick() {
    draw();
    requestAnimationFrame(tick);
  });
}

function engine(game) {
  const hero = "unused";
  animate(() => game.update(hero));
}

(() => {
  const hero = { x: 0 };
  engine({ update: () => hero.x++ });
})();

// A minified library, whose x is not the game's.
(() => {
  let [a, b, c, d, e, f, g, h, i, j, k, x] = Array(12).fill(0);
  setInterval(() => a++ + b++ + c++ + d++ + e++ + f++ + g++ + h++ + i++ + j++ + k++ + x++, 10);
})();
