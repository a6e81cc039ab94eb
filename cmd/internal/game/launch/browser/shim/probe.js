// The game's end of the probe protocol, for a page. The driver carries its lines to and from the
// scope. The calls take seconds, as in the other probes.
/* exported newProbe */

/** @typedef {ReturnType<typeof newProbe>} Probe */
/** @typedef {{unit: number, least: number, most: number, zero?: number}} Limits On the wire 1 is unit, and 0 stands for zero. */
/** @typedef {{value: number, passed: number, returned: number, owed: boolean}} Setting */

/** @param {Driver} driver @param {Values} values @param {string} commandsPath */
function newProbe(driver, values, commandsPath) {
  const off = 1e9; // a guard that is never reached
  const week = 604800;
  /** @type {Map<string, Limits>} */
  const ranges = new Map([
    ["step", { unit: 1e9, least: 1e-4, most: 1 }],
    ["max-frame", { unit: 1e9, least: 0, most: week, zero: off }],
    ["max-accum", { unit: 1e9, least: 0, most: week, zero: off }],
    ["max-steps", { unit: 1, least: 0, most: off - 1, zero: off }],
    ["speed", { unit: 1, least: 0.01, most: 100, zero: 0 }],
  ]);
  const loadRange = { unit: 1e9, least: 0, most: 60, zero: 0 };
  // Ordinary frames are shorter, and so never pay for the request that fetches commands.
  const listenEvery = 100;
  // The scope takes a game's settings from its first frame. So frames seen from outside wait this long, in case the page
  // is only loading, and will tell of its own.
  const loadingTime = 1000;

  const now = performance.now.bind(performance);
  /** @type {Map<string, Setting>} */
  const settings = new Map();
  /** @type {Map<string, string | number>} */
  const said = new Map();
  const load = { "step-cost": 0, "draw-cost": 0, stall: 0 };
  /** @type {string[]} */
  let unsent = [];
  let [nextStall, heard, listened] = [0, 0, now()];
  let [steps, stepsBegan, stepsEnded] = [0, 0, 0];
  let [lastFrame, hiddenFor, holdUntil] = [now(), NaN, 0];

  /** Sends a line, unless it would say nothing new. @param {string} topic @param {string | number} value */
  function say(topic, value) {
    if (said.get(topic) !== value) unsent.push(`${topic} ${value}`);
    said.set(topic, value);
  }

  const flush = () => driver.send(unsent.splice(0).join("\n"));

  /** @param {string} key @param {Setting} setting */
  function tell(key, setting) {
    const { unit, most, zero } = /** @type {Limits} */ (ranges.get(key));
    const wire = key === "speed" ? setting.value : Math.round(setting.value * unit);
    unsent.push(`has ${key} ${zero === off && setting.value > most ? 0 : wire}`);
    setting.owed = false;
  }

  /** Returns undefined for what is out of range. @param {Limits} range @param {string} text */
  function parse({ unit, least, most, zero }, text) {
    const value = Number(text) / unit;
    if (value === 0) return zero;
    return value >= least && value <= most ? value : undefined;
  }

  /** @param {string} line */
  function obey(line) {
    const [verb, key, text] = line.split(" ");
    const [setting, range] = [settings.get(key), ranges.get(key)];
    if (verb === "stall") {
      nextStall = parse(loadRange, key) ?? nextStall;
      if (key === "0") load.stall = 0;
    } else if (verb === "set" && (key === "step-cost" || key === "draw-cost")) {
      load[key] = parse(loadRange, text) ?? load[key];
    } else if (verb === "set" && setting && range) {
      setting.value = parse(range, text) ?? setting.value;
      setting.owed = true;
    } else if (verb === "set") {
      said.delete(`has ${key}`); // one that is only shown is said again, which refuses the edit
    }
  }

  /** Commands are numbered, since one may come both ways. @param {{number: number, line: string}[]} commands */
  function hear(commands) {
    for (const { number, line } of commands) {
      if (number > heard) obey(line);
      heard = Math.max(heard, number);
    }
  }
  driver.offer({ hear });

  /** A busy page runs nothing for the driver, but it can block on a request that the driver answers. */
  function listen() {
    try {
      const request = new XMLHttpRequest();
      request.open("GET", location.origin + commandsPath, false);
      request.send();
      hear(JSON.parse(request.responseText));
    } catch {
      // The page's security policy forbids it, so commands wait until the load is spent.
    }
    listened = now();
  }

  /** Waits out a load, which the scope may change meanwhile. @param {keyof typeof load} kind */
  function spend(kind) {
    const began = now();
    while (now() - began < load[kind] * 1000) if (now() - listened > listenEvery) listen();
  }

  /** @param {number} seconds */
  const nanoseconds = (seconds) => Math.round(seconds * 1e9) || 0;

  document.addEventListener("visibilitychange", () => {
    if (document.hidden) {
      unsent.push("hidden");
      flush();
    } else {
      hiddenFor = (now() - lastFrame) / 1000;
    }
  });

  /** Sends a frame, and spends injected draw cost and stalls. @param {number} dt @param {number} accumulator @param {number} cost */
  function report(dt, accumulator, cost) {
    const taken = steps;
    steps = stepsEnded = 0;
    if (document.hidden) return; // a timer may go on, about once a second
    if (!Number.isNaN(hiddenFor)) unsent.push(`shown ${nanoseconds(Math.max(0, Math.min(hiddenFor, dt)))}`);
    for (const [key, setting] of settings) {
      if (setting.owed || setting.value === setting.returned) continue;
      setting.value = setting.returned; // takes back an edit that no call of tune fetched
      tell(key, setting);
    }
    unsent.push(`frame ${nanoseconds(dt)} ${taken} ${nanoseconds(accumulator)} ${nanoseconds(cost / 1000)}`);
    for (const [name, value] of values.read()) unsent.push(`watch ${wireNumber(value)} ${name}`);
    for (const [key, setting] of settings) if (setting.owed) tell(key, setting);
    if (now() >= holdUntil) flush();

    [lastFrame, listened, hiddenFor] = [now(), now(), NaN];
    spend("draw-cost");
    [load.stall, nextStall] = [nextStall, 0];
    spend("stall");
  }

  const stepCost = () => (steps > 0 ? (stepsEnded || now()) - stepsBegan : 0);

  const probe = {
    now,
    say,
    /** Whether the page has made the call of that name. */
    called: { step: false, frame: false },
    /** @param {string} key */
    has: (key) => settings.has(key),

    /** @param {string} key @param {number} value */
    tune(key, value) {
      if (!ranges.has(key) || typeof value !== "number") return value;
      const setting = settings.get(key) ?? { value: NaN, passed: NaN, returned: NaN, owed: false };
      settings.set(key, setting);
      if (value !== setting.passed && value !== setting.returned && value !== setting.value) {
        setting.value = value;
        setting.owed = true;
      }
      if (setting.owed) tell(key, setting);
      [setting.passed, setting.returned] = [value, setting.value];
      return setting.value;
    },

    step() {
      probe.called.step = true;
      if (steps++ === 0) stepsBegan = now();
      spend("step-cost");
    },

    /** Is step, for an engine that tells of a step when it is over. @param {number} began When the frame's first began. */
    stepEnded(began) {
      probe.step();
      [stepsBegan, stepsEnded] = [began, now()];
    },

    /** @param {number} dt @param {number} accumulator */
    frame(dt, accumulator) {
      if (holdUntil > 0) {
        unsent = unsent.filter((line) => !/^(frame|watch) /.test(line));
        say("about borrows", 0);
        holdUntil = 0;
      }
      probe.called.frame = true;
      say("about steps-unseen", 0);
      report(dt, accumulator, stepCost());
    },

    /** Is frame, for a page that does not call it. @param {number} dt @param {number} callbacks What its callbacks cost. */
    frameFromOutside(dt, callbacks) {
      const seen = probe.called.step;
      holdUntil ||= now() + loadingTime;
      say("about steps-unseen", seen ? 0 : 1);
      // With the accumulator unknown, up to a step may be waiting in it.
      if (seen && settings.has("step")) say("about borrows", nanoseconds(settings.get("step")?.value ?? 0));
      if (seen) return report(dt, 0, Math.min(stepCost(), callbacks));
      const began = now();
      spend("step-cost"); // its callbacks stand in for one step
      report(dt, 0, callbacks + now() - began);
    },

    /** @param {unknown} text */
    mark(text) {
      unsent.push(`mark ${oneLine(text)}`);
      if (now() >= holdUntil) flush();
    },
  };
  say("about language", "js");
  return probe;
}
