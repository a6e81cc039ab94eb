// Asks its own server, and the one that ?other= names in each way that a page can.
const other = new URLSearchParams(location.search).get("other");
const reached = { own: 0, other: 0 };
const ignore = () => {};

fetch("/data").then(() => reached.own++);
fetch(`http://${other}/fetch`, { mode: "no-cors" }).then(() => reached.other++, ignore);
new Image().src = `http://${other}/image`;
new WebSocket(`ws://${other}/socket`);
new Worker(URL.createObjectURL(new Blob([`fetch("http://${other}/worker", { mode: "no-cors" }).catch(() => {})`])));
setInterval(() => reached, 100);
