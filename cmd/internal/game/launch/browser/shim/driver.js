// A shim is several of these files in one function, which the browser runs before any of the
// page's own scripts. Times are milliseconds, as in a page, unless a comment says otherwise.
/* exported connect, describeError, wireNumber, oneLine */

/** @typedef {(...args: never[]) => unknown} Callback */
/** @typedef {ReturnType<typeof connect>} Driver */

/** Returns the page's end of the pipe to Stepscope. */
function connect() {
  /** @type {(lines: string) => void} */
  const send = Reflect.get(window, "__stepscopeSend");
  /** @type {(() => void)[]} */
  const waiting = [];
  const calls = { answer: () => waiting.shift()?.() };
  Object.defineProperty(window, "__stepscope", { value: calls });
  send("! new");

  return {
    send,
    /** Lets the driver call these as methods of __stepscope. @param {Record<string, Callback>} methods */
    offer: (methods) => void Object.assign(calls, methods),
    /** Tells the driver of something. @param {string} news */
    tell: (news) => send(`! ${news}`),
    /** Has the driver do what a page cannot. @param {string} request @returns {Promise<void>} */
    ask: (request) =>
      new Promise((resolve) => {
        waiting.push(resolve);
        send(`? ${request}`);
      }),
  };
}

/** Returns text that fits into a line of the protocol. @param {unknown} text */
function oneLine(text) {
  const longest = 300; // characters, of up to 3 bytes each
  return String(text).slice(0, longest).replace(/[\p{Cc}\p{Cs}]/gu, " ");
}

/** @param {number} value */
function wireNumber(value) {
  return String(value).replace("Infinity", "inf").replace("NaN", "nan");
}

/** @param {ErrorEvent} event */
function describeError({ message, filename, lineno }) {
  const file = filename.replace(`${location.origin}/`, "") || "index.html";
  return oneLine(`${file}:${lineno}: ${message.replace(/^Uncaught /, "")}`);
}
