// @ts-nocheck
// Answers which globals a worker has, and when its own timer has ticked.
const ticks = [];
setInterval(() => ticks.push(Date.now()), 10);
globalThis.onmessage = ({ data }) =>
  postMessage(JSON.stringify({ ticks, has: data.split(" ").filter((name) => name in globalThis) }));
