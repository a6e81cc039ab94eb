/* exported listNumbers */

/**
 * Returns the numbers that can be reached from some variables, each by its shortest path.
 * @param {[string, unknown][]} variables
 */
function listNumbers(variables) {
  const deepest = 4;
  const mostObjects = 1500;
  const mostItems = 3; // of an array: the rest are more of the same
  const mostProperties = 200;

  /** @type {Map<string, number>} */
  const numbers = new Map();
  /** @type {Set<object>} */
  const seen = new Set();
  let level = variables.filter(([name]) => isPublic(name));
  for (let depth = 1; depth <= deepest; depth++) {
    /** @type {[string, unknown][]} */
    const next = [];
    for (const [path, value] of level) {
      if (typeof value === "number" && !numbers.has(path)) numbers.set(path, value);
      if (!isObject(value) || seen.has(value) || seen.size === mostObjects || isBrowsers(value)) continue;
      seen.add(value);
      if (Array.isArray(value) || ArrayBuffer.isView(value)) {
        for (let i = 0; i < mostItems; i++) next.push([`${path}[${i}]`, value[i]]);
        continue;
      }
      for (const [key, member] of plainEntries(value).slice(0, mostProperties)) {
        if (isPublic(key)) next.push([`${path}.${key}`, member]);
      }
      // Engines make these getters.
      for (const axis of ["x", "y", "z"]) next.push([`${path}.${axis}`, numberAt(value, [axis])]);
    }
    level = next;
  }
  return numbers;
}

/** Reports whether an object is an element, a window or the like. @param {object} object */
function isBrowsers(object) {
  // The latter is allowed of another origin's window too.
  return object instanceof Node || Object.getOwnPropertyDescriptor(object, "window")?.get !== undefined;
}

/** Reports whether a name can be part of a path, and is not _private. @param {string} name */
function isPublic(name) {
  return /^[A-Za-z$][\w$]*$/.test(name);
}
