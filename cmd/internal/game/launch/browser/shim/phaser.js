// What the shims know of Phaser 3 and 4. Names with an underscore are its private ones.
/* exported findPhaser, unsmooth, probePhaser */

/** @typedef {{on(event: string, listener: (time: number) => void): void}} Emitter */
/**
 * @typedef {Emitter & {fps: number, timeScale: number, fixedStep?: boolean, isPaused: boolean, bodies: {size: number},
 *   _elapsed: number, setFPS(fps: number): void}} ArcadeWorld
 */
/** @typedef {{update: Callback, physics?: {world?: ArcadeWorld}, sys: {events: Emitter, isActive(): boolean}}} Scene */
/** @typedef {{smoothStep: boolean, panicMax: number, deltaHistory: number[], _coolDown: number, _min: number, _target: number}} TimeStep */
/**
 * @typedef {{loop: TimeStep, events: Emitter, scene: {scenes: Scene[], _queue: unknown[], _pending: unknown[]},
 *   config: {defaultPhysicsSystem: string | false, physics: {arcade?: {fps?: number}}}}} PhaserGame
 */

/** @param {PhaserGame} game */
const activeScenes = (game) => game.scene.scenes.filter((scene) => scene.sys.isActive());

/** Makes the properties of a game's running scenes count as variables. @param {Values} values */
function findPhaser(values) {
  const phaser = {
    /** @type {PhaserGame | undefined} */
    game: undefined,
    /** @param {PhaserGame} game */
    found(game) {
      if (phaser.game) return;
      phaser.game = game;
      values.lookIn(() => [...activeScenes(game), ...activeScenes(game).map((scene) => ({ this: scene })), { game }]);
    },
    /** Looks for the game, and reports whether a scene has brought a callback to open. */
    look() {
      // Its frame callback leads to a method that is bound to the game's TimeStep.
      for (const self of values.selves) {
        if (isObject(self.game) && self.game.loop === self && "panicMax" in self) phaser.found(/** @type {PhaserGame} */ (self.game));
      }
      return phaser.game !== undefined && phaser.game.scene.scenes.filter((scene) => values.notice(scene.update)).length > 0;
    },
    changingScene: () => phaser.game !== undefined && phaser.game.scene._queue.length + phaser.game.scene._pending.length > 0,
  };
  return phaser;
}

/** Has Phaser take each delta time as it is, and reports whether that is a change. @param {TimeStep} loop */
function unsmooth(loop) {
  const changed = loop.smoothStep !== false;
  Object.assign(loop, { smoothStep: false, panicMax: 0, _coolDown: 0 });
  return changed;
}

/** Makes the probe's calls for a game's Arcade physics. @param {PhaserGame} game @param {Probe} probe */
function probePhaser(game, probe) {
  const { loop, config } = game;
  /** @type {WeakSet<ArcadeWorld>} */
  const hooked = new WeakSet();
  /** The first that is running. @type {ArcadeWorld | undefined} */
  let world;
  let step = 1 / (config.physics.arcade?.fps ?? 60);
  let lastTime = NaN;
  let updateBegan = 0;
  let stepped = false;

  // From now on, so that the browser's frames do not stand in while it loads.
  if (config.defaultPhysicsSystem === "arcade") probe.called.frame = true;

  /** @param {Scene} scene @param {ArcadeWorld} own */
  function hook(scene, own) {
    hooked.add(own);
    scene.sys.events.on("preupdate", () => {
      if (own === world) updateBegan = probe.now();
    });
    own.on("worldstep", () => {
      if (own !== world) return;
      stepped = true;
      probe.stepEnded(updateBegan);
    });
  }

  // A frame's delta time is the mean of the last ten, so time is paid out 4.5 frames late.
  function borrowed() {
    const coarse = 10; // so that it seldom changes
    const lag = (loop.deltaHistory.length - 1) / 2;
    return Math.ceil((lag * Math.max(loop._target, ...loop.deltaHistory)) / coarse) * coarse;
  }

  game.events.on("prestep", () => {
    const scene = activeScenes(game).find(({ physics }) => physics?.world && physics.world.fixedStep !== false);
    world = scene?.physics?.world;
    if (scene && world && !hooked.has(world)) hook(scene, world);
    if (!world && config.defaultPhysicsSystem !== "arcade") return;

    step = probe.tune("step", world ? 1 / world.fps : step);
    if (world && step !== 1 / world.fps) world.setFPS(1 / step);
    const longest = probe.tune("max-frame", loop._min / 1000);
    if (longest !== loop._min / 1000) loop._min = longest * 1000;
    probe.say("about engine", "phaser");
    probe.say("about interpolates", 0);
  });

  game.events.on("poststep", (time) => {
    const dt = time - lastTime;
    if (Number.isNaN(dt) && activeScenes(game).length === 0) return; // it is still loading
    lastTime = time;
    if (Number.isNaN(dt) || !probe.has("step")) return;
    // A larger timeScale is slower. The scope shows it, and cannot change it.
    probe.say("has speed", 1 / (world?.timeScale ?? 1));
    probe.say("about borrows", borrowed() * 1e6);
    probe.say("paused", stepped || (world && !world.isPaused && world.bodies.size > 0) ? 0 : 1);
    probe.frame(dt / 1000, world ? world._elapsed / world.timeScale / 1000 : 0);
    stepped = false;
  });
}
