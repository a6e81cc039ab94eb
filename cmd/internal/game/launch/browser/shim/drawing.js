// With no GPU, drawing takes many times as long as the game. Nobody sees a driven page, so it is
// left out, unless the page reads its pixels back: some games collide by them.
/* exported skipDrawing */

/** @param {() => void} onRead Called when the page reads pixels that may not have been drawn. */
function skipDrawing(onRead) {
  const flat = [CanvasRenderingContext2D.prototype, OffscreenCanvasRenderingContext2D.prototype];
  const gl = [WebGLRenderingContext.prototype, WebGL2RenderingContext.prototype];
  let skipped = false;

  /** @param {object[]} owners @param {string[]} methods @param {ProxyHandler<Callback>["apply"]} apply */
  function replace(owners, methods, apply) {
    for (const owner of owners) {
      for (const method of methods) if (method in owner) Reflect.set(owner, method, new Proxy(Reflect.get(owner, method), { apply }));
    }
  }

  const skip = () => void (skipped = true);
  replace(flat, ["clearRect", "fill", "fillRect", "fillText", "putImageData", "stroke", "strokeRect", "strokeText"], skip);
  replace(gl, ["clear", "drawArrays", "drawArraysInstanced", "drawElements", "drawElementsInstanced"], skip);
  // An image that is missing must still throw.
  replace(flat, ["drawImage"], (real, self, args) => (isObject(args[0]) ? skip() : Reflect.apply(real, self, args)));

  const readers = ["getImageData", "readPixels", "getBufferSubData", "getQueryParameter", "toDataURL", "toBlob", "convertToBlob"];
  replace([...flat, ...gl, HTMLCanvasElement.prototype, OffscreenCanvas.prototype], readers, (real, self, args) => {
    if (skipped) onRead();
    return Reflect.apply(real, self, args);
  });
}
