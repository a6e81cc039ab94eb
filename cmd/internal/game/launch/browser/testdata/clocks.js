// Each value goes up by 1 a second, on another of a page's clocks.
const by = { interval: 0, timeout: 0, zero: 0, date: 0, now: 0, event: 0, animation: 0, awaited: 0, random: 0, loaded: 0, imported: 0 };

setInterval(() => (by.interval += 0.01), 10);
setInterval(() => (by.random += Math.random()), 500);
(function again() {
  by.timeout += 0.02;
  setTimeout(again, 20);
})();
(function again() {
  by.zero = performance.now() / 1000;
  setTimeout(again);
})();

const box = document.body.appendChild(document.createElement("div"));
box.animate({ marginLeft: ["0px", "100px"] }, 100_000);

const born = Date.now();
let loadedAt, importedAt;
setTimeout(async () => {
  await (await fetch("slow")).text();
  const image = Object.assign(new Image(), { src: "slow" });
  await new Promise((resolve) => (image.onerror = resolve));
  loadedAt = performance.now();
}, 100);
import("./slow.js").then(() => (importedAt = performance.now()));

requestAnimationFrame(function frame() {
  by.date = (new Date() - born) / 1000;
  by.now = performance.now() / 1000;
  by.event = new Event("tick").timeStamp / 1000;
  by.animation = parseFloat(getComputedStyle(box).marginLeft);
  if (loadedAt) by.loaded = (performance.now() - loadedAt + 100) / 1000;
  if (importedAt) by.imported = (performance.now() - importedAt) / 1000;
  requestAnimationFrame(frame);
});

(async () => {
  for (;;) by.awaited = (await new Promise(requestAnimationFrame)) / 1000;
})();
