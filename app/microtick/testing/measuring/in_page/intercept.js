// Intercepts the work that a page schedules, so that a measurement can wait for it.

/**
 * @param {Map<unknown, number>} due gets the time of each thing that is still to come
 * @param {Set<unknown>} running gets each thing that the browser is at work on, and that must end
 * @param {(posted?: boolean) => void} noteActivity called when a timer fires, or a task is posted
 * @param {(asked: number) => void} inFrame called before each of the page's frame callbacks
 * @param {(root: Node) => void} watch called with each new shadow root
 * @param {() => void} inSnapshot called when Playwright's tracing starts to copy the DOM
 * @returns {() => void} puts everything back
 */
export default function (due, running, noteActivity, inFrame, watch, inSnapshot) {
  const IDLE_TIMEOUT_MS = 300;
  const now = Performance.prototype.now.bind(performance);
  const listening = new AbortController();
  const once = { once: true, signal: listening.signal };
  const undo = [() => listening.abort()];

  /** @type {(holder: any, name: string, apply: (call: Function, self: any, args: any[]) => unknown) => void} */
  function wrap(holder, name, apply) {
    const original = holder?.[name];
    if (!original) return;
    const wrapped = new Proxy(original, { apply });
    holder[name] = wrapped;
    undo.push(() => {
      if (holder[name] === wrapped) holder[name] = original;
    });
  }

  /** @type {(ask: string, cancel: string, kind: string, fired: (asked: number) => void) => void} */
  function wrapTimer(ask, cancel, kind, fired) {
    wrap(globalThis, ask, (call, self, [fn, ...rest]) => {
      const asked = now();
      const expect = () => due.set(kind + id, now() + (Number(rest[0]) || 0));
      /** @this {unknown} @param {unknown[]} args */
      function fire(...args) {
        if (ask === "setInterval") expect();
        else due.delete(kind + id);
        fired(asked);
        fn.apply(this, args);
      }
      // On a busy machine, the probe's own heartbeat can leave the page no idle time.
      if (kind === "idle")
        rest[0] = { timeout: Math.min(rest[0]?.timeout || Infinity, IDLE_TIMEOUT_MS) };
      /** @type {number} */
      const id = call.call(self, typeof fn === "function" ? fire : fn, ...rest);
      expect();
      return id;
    });
    wrap(globalThis, cancel, (call, self, args) => {
      due.delete(kind + args[0]);
      return call.apply(self, args);
    });
  }

  const fired = () => noteActivity();
  wrapTimer("setTimeout", "clearTimeout", "timer", fired);
  wrapTimer("setInterval", "clearInterval", "timer", fired);
  wrapTimer("requestAnimationFrame", "cancelAnimationFrame", "frame", inFrame);
  wrapTimer("requestIdleCallback", "cancelIdleCallback", "idle", fired);
  wrap(AbortSignal, "timeout", (call, self, args) => {
    const signal = call.apply(self, args);
    due.set(signal, now() + args[0]);
    return signal;
  });

  /** @param {unknown} work */
  function ended(work) {
    due.delete(work);
    running.delete(work);
    noteActivity();
  }

  /** The page gets a promise of its own, so that a rejection which it ignores is still reported.
   * @type {(promise: Promise<unknown>) => Promise<unknown>} */
  const follow = (promise) => promise.finally(() => ended(promise));

  /** @type {any} */
  const page = globalThis;
  wrap(page.Scheduler?.prototype, "postTask", (call, self, args) => {
    const promise = call.apply(self, args);
    due.set(promise, now() + (args[1]?.delay ?? 0));
    return follow(promise);
  });

  // What the browser does on other threads, and answers with a promise or an event.
  const PROMISED = {
    Blob: "arrayBuffer bytes text",
    Cache: "add addAll delete keys match matchAll put",
    CacheStorage: "match open",
    FileSystemDirectoryHandle: "getDirectoryHandle getFileHandle",
    FileSystemFileHandle: "createWritable getFile",
    FontFace: "load",
    HTMLImageElement: "decode",
    BaseAudioContext: "decodeAudioData",
    OffscreenCanvas: "convertToBlob",
    Response: "arrayBuffer blob bytes json text",
    SubtleCrypto: "decrypt deriveBits deriveKey digest encrypt generateKey importKey sign verify",
    WebAssembly: "compile instantiate",
  };
  /** @type {[any, string][]} */
  const holders = Object.entries(PROMISED).map(([kind, names]) => [
    page[kind]?.prototype ?? page[kind],
    names,
  ]);
  for (const [holder, names] of [...holders, [page, "createImageBitmap"]]) {
    for (const name of names.split(" ")) {
      wrap(holder, name, (call, self, args) => {
        const promise = call.apply(self, args);
        running.add(promise);
        return follow(promise);
      });
    }
  }

  /** @type {(holder: any, names: string, events: string, isTheResult?: boolean) => void} */
  function wrapUntil(holder, names, events, isTheResult) {
    for (const name of names.split(" ")) {
      wrap(holder, name, (call, self, args) => {
        const result = call.apply(self, args);
        const work = isTheResult ? result : self;
        running.add(work);
        for (const type of events.split(" ")) work.addEventListener(type, () => ended(work), once);
        return result;
      });
    }
  }
  wrapUntil(FileReader.prototype, "readAsArrayBuffer readAsDataURL readAsText", "loadend");
  wrapUntil(IDBFactory.prototype, "open deleteDatabase", "success error blocked", true);
  wrapUntil(IDBDatabase.prototype, "transaction", "complete abort", true);

  wrap(MessagePort.prototype, "postMessage", (call, port, args) => {
    noteActivity(true);
    return call.apply(port, args);
  });
  // These may never answer.
  for (const [{ prototype }, name] of /** @type {const} */ ([
    [Worker, "postMessage"],
    [WebSocket, "send"],
  ])) {
    wrap(prototype, name, (call, other, args) => {
      due.set(other, now());
      other.addEventListener("message", () => ended(other), once);
      return call.apply(other, args);
    });
  }
  wrap(Element.prototype, "attachShadow", (call, host, args) => {
    const root = call.apply(host, args);
    watch(root);
    return root;
  });
  for (const name of Object.keys(page).filter((key) => /^__playwright_snapshot_/.test(key))) {
    wrap(page[name], "captureSnapshot", (call, self, args) => {
      inSnapshot();
      return call.apply(self, args);
    });
  }

  return () => {
    for (const step of undo) step();
  };
}
