// Finds a game's variables. Many games keep them in a closure or a module, where no other script
// can look. So the driver lists the scopes of each callback, and sets a breakpoint on it whose
// condition never holds: it hands over a getter for each variable, and is then removed.
/* exported findValues */

/** @typedef {Record<string, unknown>} Holder An object whose properties count as variables. */
/** @typedef {{description: string, object: Holder}} Scope As the debugger gives it. */
/** @typedef {{path: string, keys: string[], place?: () => Holder[]}} Watched It keeps to the place where it is first found. */
/** @typedef {ReturnType<typeof findValues>} Values */

/** @param {unknown} value @returns {value is Holder} */
function isObject(value) {
  return typeof value === "object" && value !== null;
}

/** Returns the number at a path, or undefined. @param {unknown} value @param {string[]} keys */
function numberAt(value, keys) {
  try {
    for (const key of keys) value = /** @type {Holder | undefined} */ (value)?.[key];
  } catch {
    return undefined; // a variable before its declaration, or a getter that is not ready
  }
  return typeof value === "number" || typeof value === "boolean" ? Number(value) : undefined;
}

/** Returns an object's properties without running its getters. @param {Holder} object @returns {[string, unknown][]} */
function plainEntries(object) {
  return Object.keys(object).map((key) => [key, Object.getOwnPropertyDescriptor(object, key)?.value]);
}

/**
 * Returns a scope's names, without the numbers of a minified one: the x of a frame rate meter must
 * not pass for the player's.
 * @param {Scope} scope
 */
function ownNames({ object }) {
  const fewest = 12;
  const names = Object.keys(object);
  const minified = names.length >= fewest && names.every((name) => name.length <= 2);
  return minified ? names.filter((name) => typeof object[name] !== "number") : names;
}

/**
 * @param {Driver} driver
 * @param {string[]} paths The values to read. With none, all that the page passes to watch.
 * @param {boolean} survey Whether every variable is wanted.
 */
function findValues(driver, paths, survey) {
  // An engine's callback leads to the game's through this many others: three.js needs two.
  const mostHops = 2;
  const mostFunctions = 200; // of those; the page's own callbacks are always opened
  // A larger scope holds a library, so a survey takes from it only what the callback names.
  const smallScope = 150;

  /** Where to look, in order. Each gives the holders that there are now. @type {(() => Holder[])[]} */
  const places = [];
  const builtIn = new Set(Object.getOwnPropertyNames(window));
  const globals = () => [/** @type {Holder} */ (/** @type {unknown} */ (window))];
  /** Each value of `this` in a callback. @type {Set<Holder>} */
  const selves = new Set();
  /** @type {Map<string, number>} */
  const told = new Map();
  /** @type {Watched[]} */
  const watched = paths.map((path) => ({ path, keys: path.replace(/\[(\d+)\]/g, ".$1").split(".") }));

  /** @type {{callback: Callback, hops: number}[]} */
  const unopened = [];
  /** @type {Set<string>} */
  const noticed = new Set();
  /** @type {Set<string>} */
  const claimed = new Set();
  /** @type {Set<number>} */
  const reached = new Set();
  let hops = 0;

  const searching = () => survey || watched.some(({ path, place }) => !place && !told.has(path));

  /** Reports whether the callback is one to open. @param {unknown} callback */
  function notice(callback, distance = 0) {
    if (typeof callback !== "function" || !searching() || (distance > 0 && noticed.size >= mostFunctions)) return false;
    // By its text, since a loop may make a new function for each frame.
    const text = callback.name + Function.prototype.toString.call(callback);
    if (noticed.has(text)) return false;
    noticed.add(text);
    unopened.push({ callback: /** @type {Callback} */ (callback), hops: distance });
    return true;
  }

  /** @param {unknown} self */
  function keepSelf(self) {
    if (!isObject(self) || Object.is(self, window) || selves.has(self)) return;
    selves.add(self);
    places.push(() => [self, { this: self }]);
  }

  /** @param {string} name */
  const isRoot = (name) => watched.some(({ keys }) => keys[0] === name);

  /** Returns those variables that are wanted, and that nothing has given yet. @param {string[]} names */
  function claim(names) {
    const wanted = names.filter((name) => !claimed.has(name) && (survey || isRoot(name)));
    for (const name of wanted) claimed.add(name);
    return wanted;
  }

  /** Notices the functions that a callback may call. @param {Holder} scope @param {Set<string>} words Those of its text. */
  function follow(scope, words) {
    for (const word of words) {
      const value = Object.hasOwn(scope, word) && scope[word];
      notice(value, hops + 1);
      if (!isObject(value) || value instanceof EventTarget) continue;
      for (const member of words) notice(Object.getOwnPropertyDescriptor(value, member)?.value, hops + 1);
    }
  }

  driver.offer({
    claim,
    nextFunction() {
      const next = unopened.shift();
      hops = next?.hops ?? 0;
      return next?.callback;
    },
    /**
     * Takes the debugger's view of that function. Returns the variables to get at its next call, or
     * null if it needs no breakpoint.
     * @param {Callback} callback @param {Scope[] | undefined} scopes @param {unknown} boundThis @param {unknown} target
     */
    opened(callback, scopes, boundThis, target) {
      keepSelf(boundThis);
      notice(target, hops);
      const closures = Array.from(scopes ?? []).filter(({ description }) => !/^(Global|Script)/.test(description));
      const words = new Set(Function.prototype.toString.call(callback).match(/[\w$]+/g));
      if (hops < mostHops) for (const { object } of closures) follow(object, words);
      const inScope = closures.map(ownNames);
      // A path's root is taken wherever it is, since an engine may have a variable of the same name.
      const names = survey
        ? claim(inScope.flatMap((all) => (all.length > smallScope ? all.filter((name) => words.has(name)) : all)))
        : inScope.flat().filter(isRoot);
      const usesThis = hops === 0 && scopes && words.has("this");
      return names.length > 0 || usesThis ? names : null;
    },
    /** @param {Holder} getters @param {unknown} self @param {number} [breakpoint] */
    keep(getters, self, breakpoint) {
      if (breakpoint !== undefined) {
        if (reached.has(breakpoint)) return;
        reached.add(breakpoint);
        driver.tell(`kept ${breakpoint}`);
      }
      places.push(() => [getters]);
      keepSelf(self);
    },
  });

  /** Returns the number at a path, or the axes of the object there. @param {() => Holder[]} place @param {Watched} value */
  function readAt(place, { path, keys }) {
    /** @type {Map<string, number>} */
    const found = new Map();
    for (const holder of place()) {
      for (const axis of [[], ["x"], ["y"], ["z"]]) {
        const number = numberAt(holder, [...keys, ...axis]);
        if (number !== undefined) found.set(oneLine([path, ...axis].join(".")), number);
      }
      if (found.size > 0) break;
    }
    return found;
  }

  return {
    selves,
    notice,
    /** Has the driver open what was noticed. */
    open: () => (searching() ? driver.ask("open") : undefined),
    /** @param {() => Holder[]} place */
    lookIn: (place) => void places.push(place),

    /** The page's own call. @param {unknown} name @param {unknown} value */
    watch(name, value) {
      const number = numberAt(value, []);
      if (number !== undefined && (paths.length === 0 || paths.includes(String(name)))) told.set(oneLine(name), number);
    },

    /** Returns the values that there are now, by name. */
    read() {
      const found = new Map(told);
      for (const value of watched.filter(({ path }) => !told.has(path))) {
        value.place ??= [...places, globals].find((place) => readAt(place, value).size > 0);
        if (value.place) readAt(value.place, value).forEach((number, name) => found.set(name, number));
      }
      return found;
    },

    /** Returns every variable that is the page's own. @returns {[string, unknown][]} */
    variables() {
      const own = plainEntries(globals()[0]).filter(([name]) => !builtIn.has(name));
      const kept = places.flatMap((place) => place()).flatMap((holder) =>
        Object.keys(holder).flatMap((name) => {
          try {
            return name === "this" ? [] : [/** @type {[string, unknown]} */ ([name, holder[name]])];
          } catch {
            return [];
          }
        }),
      );
      return [...kept, ...own];
    },
  };
}
