// @ts-nocheck
// Other threads and windows to watch while this one is blocked. Each can be asked for its ticks.
import { isWorker, startWorker } from "./start-worker.js";

const PATIENCE_MS = 10_000;

if (isWorker) await import("./probe-worker.js");

function answer(listener, accepts, send) {
  const stop = new AbortController();
  return new Promise((resolve, reject) => {
    const hear = (event) => accepts(event) && resolve(event.data);
    listener.addEventListener("message", hear, { signal: stop.signal });
    setTimeout(reject, PATIENCE_MS, new Error("a worker or a frame did not answer"));
    send();
  }).finally(() => stop.abort());
}

export async function worker() {
  const thread = await startWorker(import.meta.url);
  return {
    ask: (names) => answer(thread, Boolean, () => thread.postMessage(names)),
    close: () => thread.terminate(),
  };
}

// A sandboxed frame belongs to no site, so a browser may give it a process of its own.
export async function frame(sandboxed) {
  const element = document.createElement("iframe");
  if (sandboxed) element.sandbox = "allow-scripts";
  element.className = "scratch";
  element.inert = true;
  element.title = "A neighbouring window";
  element.srcdoc = `<script>
    const ticks = [];
    setInterval(() => ticks.push(Date.now()), 10);
    (onmessage = () => parent.postMessage(JSON.stringify({ ticks }), "*"))();
  </script>`;
  const ask = (send) => answer(window, ({ source }) => source === element.contentWindow, send);
  await ask(() => document.body.append(element));
  return {
    ask: () => ask(() => element.contentWindow.postMessage("", "*")),
    close: () => element.remove(),
  };
}
