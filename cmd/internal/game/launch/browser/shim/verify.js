// Plays a script on a page, in made-up time. The lines that it sends are those of play.Run.
/* exported verify */

/**
 * @typedef {object} Script
 * @property {number[]} frames When each frame ends, in nanoseconds.
 * @property {{frame: number, input: Input[]}[]} checkpoints
 * @property {string[]} watch
 * @property {number} seed
 * @property {boolean} survey
 */

/** @param {{script: Script, patience: number, draw: boolean}} options */
function verify({ script, patience, draw }) {
  const driver = connect();
  const loads = trackLoads(patience); // before the timers are replaced
  const values = findValues(driver, script.watch, script.survey);
  const phaser = findPhaser(values);
  const draws = seedRandom(script.seed);
  const clock = driveClock(call);
  /** @param {string} text */
  const note = (text) => driver.tell(`note ${text}`);

  const nothing = () => {};
  /** @type {(name: string, value: unknown) => unknown} */
  const unchanged = (_, value) => value;
  Object.assign(window, {
    stepscope: { tune: unchanged, step: nothing, frame: nothing, mark: nothing, watch: values.watch, phaser: phaser.found },
    alert: nothing,
    confirm: () => true,
    prompt: (/** @type {unknown} */ _, suggested = "") => suggested,
    Worker: new Proxy(Worker, {
      construct(RealWorker, args, subclass) {
        note("The page starts a worker, which runs in real time and is not driven.");
        return Reflect.construct(RealWorker, args, subclass);
      },
    }),
  });

  // Many pages have a broken script or a refused sound that does the game no harm. Such an error is
  // the end only if no loop outlives it. One that is thrown in play always is.
  let playing = false;
  let firstError = "";
  let crash = "";
  /** @param {string} error */
  function survive(error) {
    firstError ||= error;
    note(`The page had an error: ${error}`);
  }
  addEventListener("error", (event) => {
    if (playing && event.error) crash ||= describeError(event);
    else survive(describeError(event));
  });
  addEventListener("unhandledrejection", ({ reason }) => survive(oneLine(reason)));

  /** @param {Callback} callback @param {unknown[]} args */
  async function call(callback, args) {
    if (values.notice(callback)) await values.open();
    if (phaser.look()) await values.open();
    if (phaser.game && unsmooth(phaser.game.loop)) {
      note("Phaser's smoothing of delta time was turned off. With it, the first 120 frames run slow below 60 fps.");
    }
    try {
      Reflect.apply(callback, window, args);
    } catch (error) {
      reportError(error);
    }
    await loads.settle();
  }

  /** Only the driver sees the loads of modules, sounds and styles. */
  async function settleAll() {
    await loads.settle();
    await driver.ask("quiet");
    await loads.settle();
  }

  /** A loader that needs some frames would start the game at another time at each rate, so they are all at time 0. */
  async function playFirstFrame() {
    const mostLoadingFrames = 30;
    for (let i = 0, loading = true; loading && i < mostLoadingFrames; i++) {
      const before = loads.started();
      await clock.playFrame(0);
      await settleAll();
      loading = loads.started() > before || phaser.changingScene();
    }
  }

  /** @param {string} verb @param {Map<string, number>} numbers */
  const lines = (verb, numbers) => [...numbers].map(([name, value]) => `\n${verb} ${wireNumber(value)} ${name}`).join("");
  /** @param {string} heading */
  const sendValues = (heading) => driver.send(heading + lines("value", values.read()));

  async function play() {
    note("The page's clocks, timers and random numbers were replaced.");
    await settleAll();
    await values.open();
    sendValues("frame 0");
    playing = true;
    let next = 0;
    for (const [frame, time] of script.frames.entries()) {
      await (frame === 0 ? playFirstFrame() : clock.playFrame(time / 1e6));
      if (crash) break;
      if (frame === 0 && !draw) skipDrawing(() => driver.tell("reads-pixels"));
      sendValues(`frame ${frame}`);
      if (script.checkpoints[next]?.frame !== frame) continue;
      sendValues(`checkpoint ${next} ${draws()}`);
      if (script.survey) driver.send(lines("candidate", listNumbers(values.variables())));
      for (const input of script.checkpoints[next++].input) {
        const miss = describeMiss(input);
        if (miss) note(miss);
        giveInput(input);
        await loads.settle();
      }
      await settleAll();
      await values.open(); // a script that has just loaded may have declared more
    }
    if (document.querySelector("iframe") && !document.querySelector("canvas")) {
      note("If the game is in the page's iframe, name that frame's own file or URL.");
    }
    if (clock.idle()) crash ||= firstError;
    driver.tell(crash ? `fail ${crash}` : "end");
  }

  addEventListener("load", () => play().catch((error) => driver.tell(`fail ${oneLine(error)}`)), { once: true });
}
