// Asks for Python's files before the loader has arrived, unless an earlier visit has kept them.
// downloads/runtime.js takes the answers. A <link rel=preload> would ask on every visit.

const paths = document.currentScript?.dataset.requests?.split(" ") ?? [];

/** @type {(url: string, priority: RequestPriority) => Promise<Response | undefined>} */
async function unlessKept(url, priority) {
  const kept = await (async () => caches.match(url))().catch(() => {});
  return kept ? undefined : fetch(url, { priority });
}

const requests = new Map();
for (const [at, path] of location.protocol === "file:" ? [] : paths.entries()) {
  const url = new URL(path, document.baseURI).href;
  const sent = unlessKept(url, at < 2 ? "high" : "low");
  sent.catch(() => {}); // the loader reports it
  requests.set(url, sent);
}
Reflect.set(window, Symbol.for("microtick.requests"), requests);
