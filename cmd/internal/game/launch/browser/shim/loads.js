// A load takes real time, in which a driven page could play any number of frames. So time is held
// until each load has ended, and every run gets it in the same frame.
/* exported trackLoads */

/** @param {number} patience How long a load may take. One that is slower may be a stream that never ends. */
function trackLoads(patience) {
  const realTimeout = setTimeout.bind(window);
  const realClear = clearTimeout.bind(window);
  /** @type {Set<Promise<unknown>>} */
  const pending = new Set();
  let started = 0;

  /** @param {(done: () => void) => void} listen */
  function hold(listen) {
    const ended = new Promise((resolve) => {
      const limit = realTimeout(resolve, patience);
      listen(() => resolve(realClear(limit)));
    });
    started++;
    pending.add(ended);
    void ended.then(() => pending.delete(ended));
  }

  /** @param {EventTarget} target @param {string[]} events */
  const holdUntil = (target, ...events) =>
    hold((done) => events.forEach((event) => target.addEventListener(event, done, { once: true })));

  /**
   * @template {object} T
   * @param {T} owner @param {(keyof T)[]} methods @param {(self: EventTarget, result: unknown) => void} then
   */
  function after(owner, methods, then) {
    for (const method of methods) {
      const watched = new Proxy(/** @type {Callback} */ (owner[method]), {
        apply(real, self, args) {
          const result = Reflect.apply(real, self, args);
          then(self, result);
          return result;
        },
      });
      Reflect.set(owner, method, watched);
    }
  }

  /** @param {unknown} _ @param {unknown} result */
  const promised = (_, result) => hold((done) => void Promise.resolve(result).then(done, done));
  after(window, ["fetch", "createImageBitmap"], promised);
  after(Response.prototype, ["arrayBuffer", "blob", "json", "text"], promised);
  after(Blob.prototype, ["arrayBuffer", "text"], promised);
  after(WebAssembly, ["compile", "compileStreaming", "instantiate", "instantiateStreaming"], promised);
  after(BaseAudioContext.prototype, ["decodeAudioData"], promised);
  after(HTMLImageElement.prototype, ["decode"], promised);
  after(FontFace.prototype, ["load"], promised);
  after(Object.getPrototypeOf(document.fonts), ["load"], promised);
  after(FileReader.prototype, ["readAsArrayBuffer", "readAsDataURL", "readAsText"], (reader) => holdUntil(reader, "loadend"));
  after(IDBFactory.prototype, ["open"], (_, request) => holdUntil(/** @type {IDBRequest} */ (request), "success", "error"));
  after(IDBDatabase.prototype, ["transaction"], (_, work) => holdUntil(/** @type {IDBTransaction} */ (work), "complete", "abort"));
  after(XMLHttpRequest.prototype, ["send"], (request) => {
    if (/** @type {XMLHttpRequest} */ (request).readyState !== XMLHttpRequest.DONE) holdUntil(request, "loadend");
  });

  const source = /** @type {PropertyDescriptor} */ (Object.getOwnPropertyDescriptor(HTMLImageElement.prototype, "src"));
  after(source, ["set"], (image) => {
    if (/** @type {HTMLImageElement} */ (image).loading !== "lazy") holdUntil(image, "load", "error");
  });
  Object.defineProperty(HTMLImageElement.prototype, "src", source);

  const channel = new MessageChannel();
  /** Lets the page's promises and messages run. @returns {Promise<unknown>} */
  const nextTask = () =>
    new Promise((resolve) => {
      channel.port1.onmessage = resolve;
      channel.port2.postMessage(null);
    });

  return {
    started: () => started,
    /** Waits for the loads under way, and for those that they start. */
    async settle() {
      // A page that polls a server starts the next load as each one ends.
      const longestChain = 500;
      await nextTask();
      for (let i = 0; i < longestChain && pending.size > 0; i++) {
        await Promise.all(pending);
        await nextTask();
      }
    },
  };
}
