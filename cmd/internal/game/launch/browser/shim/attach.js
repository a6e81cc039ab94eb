// Gives a page that runs in real time a probe, as window.stepscope. Until the page calls frame,
// its frames are the browser's, and their cost is that of its frame callbacks and timers.
/* exported attach */

/** @param {{watch: string[], commandsPath: string}} options */
function attach({ watch, commandsPath }) {
  const driver = connect();
  const values = findValues(driver, watch, false);
  const phaser = findPhaser(values);
  const probe = newProbe(driver, values, commandsPath);
  const { tune, step, frame, mark, now } = probe;

  Object.assign(window, {
    stepscope: {
      tune,
      step,
      frame,
      mark,
      watch: values.watch,
      /** @param {PhaserGame} game */
      phaser(game) {
        phaser.found(game);
        probePhaser(game, probe);
      },
    },
  });

  const realRequest = requestAnimationFrame.bind(window);
  const realCancel = cancelAnimationFrame.bind(window);
  /** The page's requests for a frame. @type {Set<number>} */
  const requests = new Set();
  let closer = 0; // our own, for the next frame
  let [began, lastTime, timerCost] = [NaN, NaN, 0];
  let inFrame = false;
  // A loop is dead once it has thrown and asks for no more frames, or has thrown in so many in a row.
  const hopeless = 60;
  let [looping, threw, failures, error] = [false, false, 0, ""];

  /** Keeps our request behind all of the page's. */
  function requestCloser() {
    realCancel(closer);
    closer = realRequest(closeFrame);
  }

  function openFrame() {
    if (!inFrame) [inFrame, looping, closer, began] = [true, false, 0, now()];
  }

  /** @param {number} time */
  function closeFrame(time) {
    openFrame();
    const [dt, cost] = [time - lastTime, now() - began + timerCost];
    [inFrame, lastTime, timerCost] = [false, time, 0];
    // The browser's frames go on, and must not pass for those of a healthy game.
    [failures, threw] = [threw ? failures + 1 : 0, false];
    if (failures > 0 && (requests.size === 0 || failures === hopeless)) return driver.tell(`fail ${error}`);
    if (closer === 0) requestCloser();
    if (phaser.look()) void values.open();
    if (!probe.called.frame && !Number.isNaN(dt)) probe.frameFromOutside(dt / 1000, cost);
  }

  /** @param {string} text @param {boolean} inLoop */
  function report(text, inLoop) {
    if (text !== error) driver.tell(`print ${text}`);
    error = text;
    threw ||= inLoop;
  }
  addEventListener("error", (event) => report(describeError(event), inFrame));
  // An async callback's error comes after its frame. A DOMException is more likely a sound that was refused.
  addEventListener("unhandledrejection", ({ reason }) => report(oneLine(reason), looping && !(reason instanceof DOMException)));

  /** @param {Callback} callback */
  function notice(callback) {
    if (values.notice(callback)) void values.open();
  }

  /** @param {FrameRequestCallback} callback */
  function requestFrame(callback) {
    notice(callback);
    const id = realRequest((time) => {
      requests.delete(id);
      openFrame();
      looping = true;
      callback(time);
    });
    requests.add(id);
    requestCloser();
    return id;
  }

  /** @param {number} id */
  function cancelFrame(id) {
    requests.delete(id);
    realCancel(id);
  }

  /** @param {(handler: TimerHandler, delay?: number, ...args: unknown[]) => number} set @returns {typeof set} */
  const timed = (set) => (handler, delay, ...args) => {
    if (typeof handler !== "function") return set(handler, delay);
    // A slower timer is not a game's loop.
    const longestTick = 1000;
    const ticks = (delay ?? 0) < longestTick;
    if (ticks) notice(/** @type {Callback} */ (handler));
    return set(() => {
      if (ticks && closer === 0 && document.readyState === "complete") requestCloser();
      const start = now();
      try {
        handler.apply(window, args);
      } finally {
        if (closer !== 0) timerCost += now() - start;
      }
    }, delay);
  };

  const realTimeout = setTimeout.bind(window);
  addEventListener("load", () => {
    const longSilence = 3000;
    const explain = "print The page has started no loop, so there are no frames yet. It may be waiting for a click.";
    realTimeout(() => closer === 0 && driver.tell(explain), longSilence);
    void values.open();
  });

  Object.assign(window, {
    requestAnimationFrame: requestFrame,
    cancelAnimationFrame: cancelFrame,
    webkitRequestAnimationFrame: requestFrame,
    webkitCancelAnimationFrame: cancelFrame,
    setTimeout: timed(setTimeout.bind(window)),
    setInterval: timed(setInterval.bind(window)),
  });
}
