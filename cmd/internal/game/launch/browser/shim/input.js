// Input is made in the page, so that it arrives between two frames in every run.
/* exported giveInput, describeMiss */

/** @typedef {{name: string, dom_key: string, dom_code: string, key_code: number}} Key */
/** @typedef {{down: boolean, key: Key, x: number, y: number}} Input With no key name, the left mouse button. */

/** @type {Set<string>} */
const keysDown = new Set();

/** @param {Input} input */
function giveInput(input) {
  const common = { bubbles: true, cancelable: true, composed: true, view: window };
  if (input.key.name === "") giveClick(input, common);
  else giveKey(input, common);
}

/** @param {Input} input @param {UIEventInit} common */
function giveKey({ down, key }, common) {
  if (down) keysDown.add(key.dom_key);
  else keysDown.delete(key.dom_key);
  const target = document.activeElement ?? document;
  /** @param {string} type @param {number} keyCode */
  const dispatch = (type, keyCode, charCode = 0) =>
    target.dispatchEvent(
      new KeyboardEvent(type, {
        ...common,
        key: key.dom_key,
        code: key.dom_code,
        keyCode,
        which: keyCode,
        charCode,
        shiftKey: keysDown.has("Shift"),
        ctrlKey: keysDown.has("Control"),
        altKey: keysDown.has("Alt"),
      }),
    );
  const allowed = dispatch(down ? "keydown" : "keyup", key.key_code);
  const character = key.dom_key === "Enter" ? "\r" : key.dom_key;
  if (down && allowed && character.length === 1) dispatch("keypress", character.charCodeAt(0), character.charCodeAt(0));
}

/** @param {Input} input @param {UIEventInit} common */
function giveClick({ down, x, y }, common) {
  const target = document.elementFromPoint(x, y) ?? document.documentElement;
  const mouse = { ...common, clientX: x, clientY: y, screenX: x, screenY: y, detail: 1 };
  /** @param {string} action @param {number} buttons */
  const dispatch = (action, buttons) => {
    target.dispatchEvent(new PointerEvent(`pointer${action}`, { ...mouse, buttons, pointerId: 1, pointerType: "mouse", isPrimary: true }));
    target.dispatchEvent(new MouseEvent(`mouse${action}`, { ...mouse, buttons }));
  };
  if (down) {
    dispatch("over", 0);
    dispatch("move", 0);
    dispatch("down", 1);
    if (target instanceof HTMLElement) target.focus({ preventScroll: true });
  } else {
    dispatch("up", 0);
    target.dispatchEvent(new MouseEvent("click", mouse));
  }
}

/** Says where to click, if this click is on nothing. A driven page cannot be looked at. @param {Input} input */
function describeMiss({ down, key, x, y }) {
  if (!down || key.name !== "" || document.elementFromPoint(x, y)?.matches("html, body") === false) return undefined;
  const mostTargets = 4;
  const targets = [...document.querySelectorAll("canvas, button")].filter((element) => element.checkVisibility()).slice(0, mostTargets);
  const places = targets.map((element) => {
    const box = element.getBoundingClientRect();
    return ` A ${element.localName} has its middle at ${Math.round(box.x + box.width / 2)},${Math.round(box.y + box.height / 2)}.`;
  });
  return `The click at ${x},${y} hit only the background of a page of ${innerWidth} by ${innerHeight}.${places.join("")}`;
}
