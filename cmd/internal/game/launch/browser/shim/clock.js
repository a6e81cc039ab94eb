// Replaces every clock and timer that a page has with ones that move only when told to.
/* exported driveClock, seedRandom */

/**
 * @param {(callback: Callback, args: unknown[]) => Promise<void>} call Runs one of the page's callbacks.
 */
function driveClock(call) {
  // Not 0, which `if (!last) last = time` takes for no time at all.
  const origin = 0.01;
  const epoch = Date.UTC(2025, 0, 1, 12);
  // The HTML standard's rule, without which a chain of setTimeout(0) would never let time pass.
  const deepNesting = 5;
  const shortestNested = 4;

  const realFrame = requestAnimationFrame.bind(window);
  /** @typedef {{callback: Callback, args: unknown[], delay: number, repeats: boolean, due: number, nesting: number}} Timer */
  /** @type {Map<number, Timer>} */
  const timers = new Map();
  /** @type {Map<number, Callback>} */
  const frameRequests = new Map();
  let now = origin;
  let nesting = 0;
  let lastID = 0;

  /** @param {number} id @param {Omit<Timer, "due" | "nesting">} timer */
  function schedule(id, timer) {
    const delay = Math.max(timer.delay, nesting > deepNesting ? shortestNested : 0);
    timers.set(id, { ...timer, due: now + delay, nesting: nesting + 1 });
    return id;
  }

  /** @param {boolean} repeats @returns {(handler: unknown, delay?: number, ...args: unknown[]) => number} */
  const setTimer = (repeats) => (handler, delay = 0, ...args) => {
    const callback = typeof handler === "function" ? /** @type {Callback} */ (handler) : () => window.eval(String(handler));
    return schedule(++lastID, { callback, args, delay: delay | 0, repeats });
  };
  /** @param {unknown} id */
  const clearTimer = (id) => void timers.delete(Number(id));
  /** @param {Callback} callback */
  const requestFrame = (callback) => (frameRequests.set(++lastID, callback), lastID);
  /** @param {number} id */
  const cancelFrame = (id) => void frameRequests.delete(id);
  const date = () => epoch + Math.floor(now);

  Object.assign(window, {
    setTimeout: setTimer(false),
    setInterval: setTimer(true),
    clearTimeout: clearTimer,
    clearInterval: clearTimer,
    requestAnimationFrame: requestFrame,
    cancelAnimationFrame: cancelFrame,
    webkitRequestAnimationFrame: requestFrame,
    webkitCancelAnimationFrame: cancelFrame,
    // With no time to spare, or work that lasts until the deadline would never end.
    requestIdleCallback: (/** @type {Callback} */ callback) => setTimer(false)(callback, 1, { didTimeout: true, timeRemaining: () => 0 }),
    cancelIdleCallback: clearTimer,
    Date: new Proxy(Date, {
      construct: (RealDate, args, subclass) => Reflect.construct(RealDate, args.length > 0 ? args : [date()], subclass),
      apply: (RealDate) => new RealDate(date()).toString(),
    }),
  });
  Date.now = date;
  Performance.prototype.now = () => now;
  Object.defineProperty(Performance.prototype, "timeOrigin", { get: () => epoch });
  Object.defineProperty(Event.prototype, "timeStamp", { get: () => now });
  Object.defineProperty(AnimationTimeline.prototype, "currentTime", { get: () => now });
  Object.defineProperty(BaseAudioContext.prototype, "currentTime", { get: () => now / 1000 });

  /** The driver has stopped the page's animations, so they are moved from here. @param {number} time */
  async function moveTo(time) {
    const running = document.getAnimations().filter(({ playState }) => playState === "running");
    for (const animation of running) animation.currentTime = Number(animation.currentTime) + (time - now) * animation.playbackRate;
    now = time;
    // The browser tells of an animation's end in one of its own frames.
    if (running.some(({ playState }) => playState === "finished")) await new Promise(realFrame);
  }

  /** Returns the first timer that is due by then. @param {number} time */
  function firstDue(time) {
    let first;
    for (const entry of timers) if (entry[1].due <= time && (!first || entry[1].due < first[1].due)) first = entry;
    return first;
  }

  return {
    /** Reports whether the page waits for no frame and no timer. */
    idle: () => frameRequests.size + timers.size === 0,

    /** Plays a frame, after the timers before it, each at its own time. @param {number} elapsed */
    async playFrame(elapsed) {
      const time = origin + elapsed;
      for (let first; (first = firstDue(time)); ) {
        const [id, timer] = first;
        await moveTo(timer.due);
        if (!timers.delete(id)) continue;
        nesting = timer.nesting;
        if (timer.repeats) schedule(id, timer);
        await call(timer.callback, timer.args);
        nesting = 0;
      }
      await moveTo(time);
      for (const [id, callback] of [...frameRequests]) if (frameRequests.delete(id)) await call(callback, [time]);
    },
  };
}

/** Makes the page's random numbers repeatable, and returns a count of those drawn. @param {number} seed */
function seedRandom(seed) {
  let draws = 0;
  // A counter, scrambled by the finalizer of MurmurHash3.
  Math.random = () => {
    let bits = (seed + Math.imul(++draws, 0x9e3779b9)) | 0;
    bits = Math.imul(bits ^ (bits >>> 16), 0x85ebca6b);
    bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
    return ((bits ^ (bits >>> 16)) >>> 0) / 2 ** 32;
  };
  const random = Math.random;
  Object.assign(Crypto.prototype, {
    /** @param {ArrayBufferView} array */
    getRandomValues(array) {
      new Uint8Array(array.buffer, array.byteOffset, array.byteLength).forEach((_, i, bytes) => (bytes[i] = random() * 256));
      return array;
    },
  });
  return () => draws;
}
