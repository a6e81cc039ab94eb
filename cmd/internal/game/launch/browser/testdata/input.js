// Keeps a score in its saves, takes input in several ways, and from 0.5 s collides by its pixels.
const seen = { visits: Number(localStorage.visits ?? 0) + 1, keyCode: 0, typed: 0, held: false, clicks: 0, pointerX: 0, red: 0 };
localStorage.visits = seen.visits;
alert("Press A");

document.body.onkeydown = ({ keyCode }) => Object.assign(seen, { keyCode, held: true });
document.onkeypress = ({ charCode }) => (seen.typed = charCode);
addEventListener("keyup", () => (seen.held = false));

const canvas = document.body.appendChild(document.createElement("canvas"));
canvas.onpointerdown = ({ offsetX }) => (seen.pointerX = offsetX);
canvas.onclick = () => seen.clicks++;

const context = canvas.getContext("2d");
requestAnimationFrame(function frame(time) {
  context.fillStyle = time < 100 ? "black" : "red";
  context.fillRect(0, 0, 1, 1);
  if (time > 500) seen.red = context.getImageData(0, 0, 1, 1).data[0];
  requestAnimationFrame(frame);
});
